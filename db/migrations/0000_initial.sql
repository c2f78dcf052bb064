CREATE SCHEMA "harnessmeter";
--> statement-breakpoint
CREATE TABLE "harnessmeter"."compactions" (
	"at" bigint NOT NULL,
	"claim" bigint NOT NULL,
	"detail_claim" bigint NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"session" text COLLATE "C" NOT NULL,
	"thread" text COLLATE "C" NOT NULL,
	"branch" text COLLATE "C",
	"model" text COLLATE "C",
	"channel" text COLLATE "C" NOT NULL,
	"timed" boolean NOT NULL,
	"trigger" text COLLATE "C",
	"pre_tokens" integer,
	"post_tokens" integer,
	"duration_ms" integer,
	CONSTRAINT "compactions_id_pk" PRIMARY KEY("id")
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."component_uses" (
	"at" bigint NOT NULL,
	"claim" bigint NOT NULL,
	"detail_claim" bigint NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"session" text COLLATE "C" NOT NULL,
	"thread" text COLLATE "C" NOT NULL,
	"branch" text COLLATE "C",
	"model" text COLLATE "C",
	"kind" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"built_in" boolean NOT NULL,
	"unkeyed" text COLLATE "C",
	CONSTRAINT "component_uses_id_kind_pk" PRIMARY KEY("id","kind")
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."requests" (
	"list_nano_usd" bigint,
	"cost_nano_usd" bigint,
	"saved_nano_usd" bigint,
	"reported_nano_usd" bigint,
	"at" bigint NOT NULL,
	"claim" bigint NOT NULL,
	"detail_claim" bigint NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"session" text COLLATE "C" NOT NULL,
	"thread" text COLLATE "C" NOT NULL,
	"branch" text COLLATE "C",
	"model" text COLLATE "C" NOT NULL,
	"purpose" text COLLATE "C" NOT NULL,
	"input" integer NOT NULL,
	"cache_read" integer,
	"cache_write" integer,
	"cache_write_1h" integer NOT NULL,
	"output" integer NOT NULL,
	"reasoning" integer NOT NULL,
	"prompt" integer NOT NULL,
	"web_searches" integer,
	"final" boolean NOT NULL,
	"speed" text COLLATE "C",
	"tier" text COLLATE "C",
	"region" text COLLATE "C",
	"unkeyed" text COLLATE "C",
	CONSTRAINT "requests_id_pk" PRIMARY KEY("id")
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."signals" (
	"at" bigint NOT NULL,
	"claim" bigint NOT NULL,
	"detail_claim" bigint NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"session" text COLLATE "C" NOT NULL,
	"thread" text COLLATE "C" NOT NULL,
	"branch" text COLLATE "C",
	"model" text COLLATE "C",
	"kind" text COLLATE "C" NOT NULL,
	"code" text COLLATE "C",
	"unkeyed" text COLLATE "C",
	CONSTRAINT "signals_id_pk" PRIMARY KEY("id")
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."tool_calls" (
	"at" bigint NOT NULL,
	"claim" bigint NOT NULL,
	"detail_claim" bigint NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"session" text COLLATE "C" NOT NULL,
	"thread" text COLLATE "C" NOT NULL,
	"branch" text COLLATE "C",
	"model" text COLLATE "C",
	"tool" text COLLATE "C",
	"outcome" text COLLATE "C" NOT NULL,
	"unkeyed" text COLLATE "C",
	CONSTRAINT "tool_calls_id_pk" PRIMARY KEY("id")
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."matched_compactions" (
	"at" bigint NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"session" text COLLATE "C" NOT NULL,
	"thread" text COLLATE "C" NOT NULL,
	"branch" text COLLATE "C",
	"model" text COLLATE "C",
	"trigger" text COLLATE "C",
	"pre_tokens" integer,
	"post_tokens" integer,
	"duration_ms" integer
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."stale_sessions" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"session" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."tool_slots" (
	"calls" integer NOT NULL,
	"slot" integer NOT NULL,
	"session" text COLLATE "C" NOT NULL,
	"thread" text COLLATE "C" NOT NULL,
	"branch" text COLLATE "C",
	"model" text COLLATE "C",
	"tool" text COLLATE "C",
	"outcome" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."usage_slots" (
	"first_at" bigint NOT NULL,
	"last_at" bigint NOT NULL,
	"input" bigint NOT NULL,
	"cache_unknown_input" bigint NOT NULL,
	"cache_read" bigint NOT NULL,
	"cache_write" bigint NOT NULL,
	"cache_write_1h" bigint NOT NULL,
	"output" bigint NOT NULL,
	"reasoning" bigint NOT NULL,
	"cost_nano_usd" bigint NOT NULL,
	"list_nano_usd" bigint NOT NULL,
	"saved_nano_usd" bigint NOT NULL,
	"requests" integer NOT NULL,
	"unpriced" integer NOT NULL,
	"unlisted" integer NOT NULL,
	"cache_unknown" integer NOT NULL,
	"lower_bound" integer NOT NULL,
	"peak_prompt" integer NOT NULL,
	"slot" integer NOT NULL,
	"session" text COLLATE "C" NOT NULL,
	"thread" text COLLATE "C" NOT NULL,
	"branch" text COLLATE "C",
	"model" text COLLATE "C",
	"purpose" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."aliases" (
	"session" text COLLATE "C" NOT NULL,
	"thread" text COLLATE "C" NOT NULL,
	"to_session" text COLLATE "C" NOT NULL,
	"to_thread" text COLLATE "C" NOT NULL,
	"tentative" boolean NOT NULL,
	CONSTRAINT "aliases_session_thread_pk" PRIMARY KEY("session","thread")
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."listings" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"components" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."loads" (
	"session" text COLLATE "C" NOT NULL,
	"listing" text COLLATE "C" NOT NULL,
	CONSTRAINT "loads_session_listing_pk" PRIMARY KEY("session","listing")
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."sessions" (
	"session" text COLLATE "C" PRIMARY KEY NOT NULL,
	"client" text COLLATE "C" NOT NULL,
	"person" text COLLATE "C",
	"person_assumed" boolean NOT NULL,
	"project" text COLLATE "C",
	"project_claim" bigint,
	"team" text COLLATE "C",
	"reported_nano_usd" bigint,
	"reported_since" bigint
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."threads" (
	"session" text COLLATE "C" NOT NULL,
	"thread" text COLLATE "C" NOT NULL,
	"agent" text COLLATE "C",
	"agent_claim" bigint,
	"parent" text COLLATE "C",
	"window_tokens" integer,
	CONSTRAINT "threads_session_thread_pk" PRIMARY KEY("session","thread")
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."machines" (
	"machine" text COLLATE "C" PRIMARY KEY NOT NULL,
	"name" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."migrations" (
	"created_at" bigint PRIMARY KEY NOT NULL,
	"hash" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."plan_limits" (
	"client" text COLLATE "C" NOT NULL,
	"person" text COLLATE "C" NOT NULL,
	"window_minutes" integer NOT NULL,
	"resets_at" bigint NOT NULL,
	"used_percent" double precision NOT NULL,
	"at" bigint NOT NULL,
	CONSTRAINT "plan_limits_client_person_window_minutes_resets_at_pk" PRIMARY KEY("client","person","window_minutes","resets_at")
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."pricing" (
	"id" integer PRIMARY KEY NOT NULL,
	"own" jsonb NOT NULL,
	"priced_with" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."receipts" (
	"machine" text COLLATE "C" NOT NULL,
	"client" text COLLATE "C" NOT NULL,
	"channel" text COLLATE "C" NOT NULL,
	"reason" text COLLATE "C" NOT NULL,
	"records" bigint NOT NULL,
	"last_at" bigint NOT NULL,
	CONSTRAINT "receipts_machine_client_channel_reason_pk" PRIMARY KEY("machine","client","channel","reason")
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."rollup_state" (
	"id" integer PRIMARY KEY NOT NULL,
	"revision" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "harnessmeter"."source_files" (
	"machine" text COLLATE "C" NOT NULL,
	"path" text COLLATE "C" NOT NULL,
	"size_bytes" bigint NOT NULL,
	"modified_at" bigint NOT NULL,
	"reader_version" integer NOT NULL,
	"client" text COLLATE "C",
	"read_bytes" bigint NOT NULL,
	"fingerprint" text COLLATE "C",
	"state" text,
	"lines" bigint NOT NULL,
	"skipped" jsonb NOT NULL,
	"problem" text COLLATE "C",
	"deleted" boolean NOT NULL,
	"read_at" bigint NOT NULL,
	CONSTRAINT "source_files_machine_path_pk" PRIMARY KEY("machine","path")
);
--> statement-breakpoint
CREATE INDEX "compactions_session_index" ON "harnessmeter"."compactions" USING btree ("session");--> statement-breakpoint
CREATE INDEX "component_uses_session_index" ON "harnessmeter"."component_uses" USING btree ("session");--> statement-breakpoint
CREATE INDEX "component_uses_session_unkeyed_index" ON "harnessmeter"."component_uses" USING btree ("session","unkeyed") WHERE unkeyed is not null;--> statement-breakpoint
CREATE INDEX "requests_session_index" ON "harnessmeter"."requests" USING btree ("session");--> statement-breakpoint
CREATE INDEX "requests_session_unkeyed_index" ON "harnessmeter"."requests" USING btree ("session","unkeyed") WHERE unkeyed is not null;--> statement-breakpoint
CREATE INDEX "signals_session_index" ON "harnessmeter"."signals" USING btree ("session");--> statement-breakpoint
CREATE INDEX "tool_calls_session_index" ON "harnessmeter"."tool_calls" USING btree ("session");--> statement-breakpoint
CREATE INDEX "tool_calls_session_unkeyed_index" ON "harnessmeter"."tool_calls" USING btree ("session","unkeyed") WHERE unkeyed is not null;--> statement-breakpoint
CREATE INDEX "matched_compactions_at_index" ON "harnessmeter"."matched_compactions" USING btree ("at");--> statement-breakpoint
CREATE INDEX "matched_compactions_session_index" ON "harnessmeter"."matched_compactions" USING btree ("session");--> statement-breakpoint
CREATE INDEX "tool_slots_slot_index" ON "harnessmeter"."tool_slots" USING btree ("slot");--> statement-breakpoint
CREATE INDEX "tool_slots_session_index" ON "harnessmeter"."tool_slots" USING btree ("session");--> statement-breakpoint
CREATE INDEX "usage_slots_slot_index" ON "harnessmeter"."usage_slots" USING btree ("slot");--> statement-breakpoint
CREATE INDEX "usage_slots_session_index" ON "harnessmeter"."usage_slots" USING btree ("session");--> statement-breakpoint
CREATE INDEX "sessions_team_index" ON "harnessmeter"."sessions" USING btree ("team");--> statement-breakpoint
CREATE INDEX "source_files_read_at_index" ON "harnessmeter"."source_files" USING btree ("read_at");--> statement-breakpoint
INSERT INTO "harnessmeter"."pricing" VALUES (1, '{"rates": [], "discounts": []}', NULL);--> statement-breakpoint
INSERT INTO "harnessmeter"."rollup_state" VALUES (1, 0);
