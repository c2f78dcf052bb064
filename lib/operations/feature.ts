import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { alerts, derivations, outbox, rollupState, staleSessions } from '@/db/schema';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { resumeRepricing } from '@/lib/pricing/reprice';

const RESUME_EVERY_MS = 60_000;

/** Work that waits in the database, for any server. */
export interface Backlog {
  staleMarks: number;
  revisionsBehind: number;
  waitingMessages: number;
  firingAlerts: number;
}

async function readBacklog(db: Db): Promise<Backlog> {
  const [backlog] = await rowsOf<Backlog>(
    db,
    sql`select (select count(*)::int from ${staleSessions}) as "staleMarks",
          (select revision::float8 from ${rollupState})
            - (select coalesce(min(revision), 0) from ${derivations}) as "revisionsBehind",
          (select count(*)::int from ${outbox} where state = 'pending') as "waitingMessages",
          (select count(*)::int from ${alerts} where ends_at > ${Date.now()}) as "firingAlerts"`,
  );
  return backlog as Backlog;
}

export function operationsFeature({ db }: FeatureContext): Feature<{ backlog(): Promise<Backlog> }> {
  return {
    methods: { backlog: () => readBacklog(db) },
    jobs: [{ name: 'repricing', everyMs: RESUME_EVERY_MS, run: () => resumeRepricing(db) }],
  };
}
