CREATE TABLE "harnessmeter"."former_teams" (
	"person" text COLLATE "C" PRIMARY KEY NOT NULL,
	"teams" text[] NOT NULL,
	"ends" bigint[] NOT NULL
);--> statement-breakpoint
ALTER TABLE "harnessmeter"."retention" ADD COLUMN "moved_on" bigint;--> statement-breakpoint
ALTER TABLE "harnessmeter"."machines" ADD COLUMN "uploads" bigint;--> statement-breakpoint
ALTER TABLE "harnessmeter"."machines" ADD COLUMN "waiting_projects" integer;--> statement-breakpoint
CREATE INDEX "usage_slots_model_index" ON "harnessmeter"."usage_slots" USING btree ("model") WHERE unpriced > 0;
