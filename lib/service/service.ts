import { randomUUID } from 'node:crypto';
import { sql } from 'drizzle-orm';
import type { Database } from '@/db/client';
import { distributeNewTables } from '@/db/distribute';
import { migrate } from '@/db/migrate';
import type { Mode } from '@/lib/core/access';
import type { Status } from '@/lib/core/answers';
import type { Batch, FactSink } from '@/lib/core/batch';
import { countFacts } from '@/lib/core/fact-set';
import type { OwnPrices } from '@/lib/core/rates';
import type { Reader } from '@/lib/core/reader';
import { systemZone } from '@/lib/core/system-zone';
import { VERSION } from '@/lib/core/version';
import { isVisit } from '@/lib/core/visit';
import type { FeatureContext } from '@/lib/feature/feature';
import { Jobs, type Runtime } from '@/lib/feature/jobs';
import type { Uploader } from '@/lib/identity/uploader';
import { ingest } from '@/lib/ingest/ingest';
import { readPrices } from '@/lib/pricing/prices';
import { setOwnPrices, settlePrices } from '@/lib/pricing/reprice';
import { refreshDerived } from '@/lib/rollups/derived';
import { refreshRollups } from '@/lib/rollups/refresh';
import { nameMachine, readCoverage } from '@/lib/sources/coverage';
import { readExtent } from '@/lib/sources/extent';
import { planReading } from '@/lib/sources/plan';
import { readSources } from '@/lib/sources/sources';
import { readUsage } from '@/lib/usage/usage';
import { Backlog } from './backlog';
import { FEATURES, type FeatureMethods } from './features';

const UPKEEP_EVERY_MS = 2000;
/** The receivers commit this many at once only when they are behind, or take a backlog. */
const FLOOD_FACTS = 500;

/** What only the serving process knows about itself. */
export type Activity = Pick<Status, 'demo' | 'following' | 'importing'>;

/** Everything that can be done with the data. */
export interface Service extends Reader, FeatureMethods, FactSink {
  /** With an uploader, the facts are attributed by its key. Without, they are taken as they are. */
  ingest(batch: Batch, uploader?: Uploader): Promise<void>;
  /** Replaces the user's rates and discounts. Resolves once history is repriced. */
  setPrices(own: OwnPrices): Promise<void>;
  /** Does now the work that every read would otherwise wait for. */
  settle(): Promise<void>;
  /** The same, and then each feature's analyses too. */
  derive(signal?: AbortSignal): Promise<void>;
  /** Runs the background jobs until the signal aborts. */
  runJobs(runtime: Runtime): Promise<void>;
  ping(): Promise<void>;
}

const IDLE = (): Activity => ({ demo: false, following: [], importing: null });

export async function startService(
  database: Database,
  folder: FeatureContext['folder'],
  activity = IDLE,
  mode: Mode = 'local',
): Promise<Service> {
  const { db } = database;
  const { machine } = folder;
  await migrate(db);
  await distributeNewTables(db);
  await settlePrices(database);

  const seesPart = (): boolean => backlog.isOpen && isVisit();
  const fresh: FeatureContext['fresh'] =
    (read, ...derivations) =>
    async (...args) => {
      if (seesPart()) return read(db, ...args);
      await refreshRollups(db);
      for (const derivation of derivations) await refreshDerived(db, derivation);
      return read(db, ...args);
    };
  const jobs = new Jobs();
  const context: FeatureContext = {
    db,
    database,
    folder,
    machine,
    // Servers on one Postgres may share a data folder, or have copies of one.
    instance: database.kind === 'embedded' ? machine : randomUUID(),
    mode,
    fresh,
    seesPart,
    runtime: () => jobs.runtime,
    reader: () => service,
    async channelReader() {
      const sight = await service.sightOf(null);
      return sight ? (await import('@/lib/privacy/policies')).limitTo(sight, service).limited : service;
    },
    derivations: () => features.flatMap(({ derivations = [] }) => derivations),
    derive: (signal) => service.derive(signal),
    wake: (name) => jobs.wake(name),
  };
  const features = FEATURES.map((makeFeature) => makeFeature(context));
  const backlog = new Backlog(context);

  let named = false;
  let upkeepAt = performance.now() + UPKEEP_EVERY_MS;
  const service: Service = {
    ...(Object.assign({}, ...features.map(({ methods }) => methods)) as FeatureMethods),
    usage: fresh(readUsage),
    coverage: fresh(readCoverage),
    prices: fresh(readPrices),
    status: fresh(async () => ({
      version: VERSION,
      storage: database.kind,
      timeZone: systemZone(),
      ...(await readExtent(db)),
      ...activity(),
      analysing: backlog.isOpen,
    })),
    sources: (only, page) => readSources(db, only, page),

    plan: (scan) => planReading(db, machine, scan),
    async ingest(batch, uploader) {
      if (!uploader && !named) await nameMachine(db, machine);
      named ||= !uploader;
      await ingest(db, uploader?.machine.id ?? machine, batch, uploader);
      jobs.ingested(batch.checkpoints.length === 0 && countFacts(batch.facts) >= FLOOD_FACTS);
      backlog.note(batch);
      if (performance.now() < upkeepAt) return;
      upkeepAt = performance.now() + UPKEEP_EVERY_MS;
      await database.upkeep();
    },
    setPrices: (own) => setOwnPrices(database, own),
    async settle() {
      await refreshRollups(db);
      await database.upkeep();
    },
    async derive(signal) {
      await service.settle();
      for (const derivation of context.derivations()) {
        await refreshDerived(db, derivation, signal);
      }
    },
    runJobs: (runtime) => jobs.run([backlog.job, ...features.flatMap((feature) => feature.jobs ?? [])], runtime),
    async ping() {
      await db.execute(sql`select 1`);
    },
  };
  return service;
}
