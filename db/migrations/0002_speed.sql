ALTER TABLE "harnessmeter"."retention" ADD COLUMN "moved_on" bigint;--> statement-breakpoint
ALTER TABLE "harnessmeter"."machines" ADD COLUMN "uploads" bigint;
