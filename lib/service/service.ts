import { sql } from 'drizzle-orm';
import type { Database, Db } from '@/db/client';
import { migrate } from '@/db/migrate';
import { readComponents } from '@/lib/components/components';
import { readCompactions } from '@/lib/context/compactions';
import { readOccupancy } from '@/lib/context/occupancy';
import { readContext, readRuns } from '@/lib/context/threads';
import type { Status } from '@/lib/core/answers';
import type { FactSink } from '@/lib/core/batch';
import type { OwnPrices } from '@/lib/core/rates';
import type { Reader } from '@/lib/core/reader';
import { systemZone } from '@/lib/core/system-zone';
import { VERSION } from '@/lib/core/version';
import { ingest } from '@/lib/ingest/ingest';
import { readPrices } from '@/lib/pricing/prices';
import { setOwnPrices, settlePrices } from '@/lib/pricing/reprice';
import { refreshRollups } from '@/lib/rollups/refresh';
import { readSession } from '@/lib/sessions/session';
import { readSessions } from '@/lib/sessions/sessions';
import { nameMachine, readCoverage } from '@/lib/sources/coverage';
import { readExtent } from '@/lib/sources/extent';
import { planReading } from '@/lib/sources/plan';
import { readSources } from '@/lib/sources/sources';
import { readTools } from '@/lib/tools/tools';
import { readAgents } from '@/lib/usage/agents';
import { readUsage } from '@/lib/usage/usage';

const UPKEEP_EVERY_MS = 2000;

/** What only the serving process knows about itself. */
export type Activity = Pick<Status, 'demo' | 'following' | 'importing'>;

/** Everything that can be done with the data. */
export interface Service extends Reader, FactSink {
  /** Replaces the user's rates and discounts. Resolves once history is repriced. */
  setPrices(own: OwnPrices): Promise<void>;
  /** Does now the work that the next read would otherwise wait for. */
  settle(): Promise<void>;
  ping(): Promise<void>;
}

const IDLE = (): Activity => ({ demo: false, following: [], importing: null });

export async function startService(database: Database, machine: string, activity = IDLE): Promise<Service> {
  const { db } = database;
  await migrate(db);
  await settlePrices(database);

  const fresh =
    <Args extends unknown[], Answer>(read: (db: Db, ...args: Args) => Promise<Answer>) =>
    async (...args: Args): Promise<Answer> => {
      await refreshRollups(db);
      return read(db, ...args);
    };

  let named = false;
  let upkeepAt = performance.now() + UPKEEP_EVERY_MS;
  return {
    usage: fresh(readUsage),
    agents: fresh(readAgents),
    runs: fresh(readRuns),
    context: fresh(readContext),
    tools: fresh(readTools),
    components: fresh(readComponents),
    sessions: fresh(readSessions),
    session: fresh(readSession),
    coverage: fresh(readCoverage),
    prices: fresh(readPrices),
    status: fresh(async () => ({
      version: VERSION,
      storage: database.kind,
      timeZone: systemZone(),
      ...(await readExtent(db)),
      ...activity(),
    })),
    occupancy: fresh(readOccupancy),
    compactions: fresh(readCompactions),
    sources: (only, page) => readSources(db, only, page),

    plan: (scan) => planReading(db, machine, scan),
    async ingest(batch) {
      if (!named) await nameMachine(db, machine);
      named = true;
      await ingest(db, machine, batch);
      if (performance.now() < upkeepAt) return;
      upkeepAt = performance.now() + UPKEEP_EVERY_MS;
      await database.upkeep();
    },
    setPrices: (own) => setOwnPrices(database, own),
    async settle() {
      await refreshRollups(db);
      await database.upkeep();
    },
    async ping() {
      await db.execute(sql`select 1`);
    },
  };
}
