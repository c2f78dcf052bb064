// What a feature is given, and what it hands back to be joined into the service.
import type { Database, Db } from '@/db/client';
import type { Mode } from '@/lib/core/access';
import type { Reader } from '@/lib/core/reader';
import type { DataFolder } from '@/lib/installation/data-folder';
import type { Derivation } from '@/lib/rollups/derived';
import type { Job, Runtime } from './jobs';

export interface FeatureContext {
  db: Db;
  database: Database;
  folder: Pick<DataFolder, 'path' | 'machine'>;
  machine: string;
  /** Tells this process from every other that has the database open. */
  instance: string;
  mode: Mode;
  /** Undefined unless this process is serving. */
  runtime(): Runtime | undefined;
  /** Every feature's reads. Not to be called while features are being made. */
  reader(): Reader;
  /** The same reads, for a message. Anybody may be reading a channel, so it is told what a shared key would see. */
  channelReader(): Promise<Reader>;
  /** Every feature's. Not to be called while features are being made. */
  derivations(): Derivation[];
  /** Brings the rollups and all of those up to date. */
  derive(signal?: AbortSignal): Promise<void>;
  /** The read, made to see all that ingest has acknowledged: the rollups and the named derivations catch up first. */
  fresh<Args extends unknown[], Answer>(
    read: (db: Db, ...args: Args) => Promise<Answer>,
    ...derivations: Derivation[]
  ): (...args: Args) => Promise<Answer>;
  /** Whether the caller is a page that does not wait for that, during a large import. What it sees is not to be stored. */
  seesPart(): boolean;
  /** Runs the named job now, if this process is serving. */
  wake(job: string): void;
}

export interface Feature<Methods> {
  methods: Methods;
  /** A server keeps these up to date in the background, so that reads seldom wait. */
  derivations?: Derivation[];
  jobs?: Job[];
}
