import { sumOf } from '@/lib/core/collections';
import { clockJumps } from './clock';
import { dropsToPostgres, dropsToServer, restarts } from './connections';
import { fullDiskEmbedded, fullDiskPostgres } from './full-disk';
import { fuzz } from './fuzz/fuzz';
import { DERIVATION, ROLLUP } from './kills/analysis';
import { BACKUP, RESTORE } from './kills/backups';
import { IMPORT, live, UPLOADS } from './kills/intake';
import { killing } from './kills/kill';
import { FIRST_START, UPGRADE } from './kills/migration';
import { restoredServer } from './restored-server';
import type { Scenario } from './run';
import { sabotage } from './sabotage';
import { limitFileSize, mountSmallDisk } from './small-disk';
import { soak } from './soak/soak';
import { twoProcesses } from './two-processes';

export interface Entry {
  name: string;
  scenario: Scenario;
  onPostgres?: boolean;
}

const onBoth = (name: string, scenario: Scenario): Entry[] => [
  { name: `${name}, embedded`, scenario },
  { name: `${name}, Postgres`, scenario, onPostgres: true },
];

const WORK = {
  import: IMPORT,
  'OTLP ingest': live('otlp'),
  'hook ingest': live('hooks'),
  'collector ingest': UPLOADS,
  'first start': FIRST_START,
  upgrade: UPGRADE,
  rollup: ROLLUP,
  derivation: DERIVATION,
  backup: BACKUP,
  restore: RESTORE,
};

const fuzzing: Scenario = async ({ seed, quick, tally }) => {
  const { counts, failures } = await fuzz({ seed, quick });
  const inputs = sumOf(Object.values(counts), Number);
  Object.assign(tally, { checks: inputs, failures, notes: [`${Object.keys(counts).length} targets`] });
};

/** The longest come first, so that both lanes end together. */
export const faultsToRun = (): Entry[] => [
  { name: 'fuzz', scenario: fuzzing },
  ...Object.entries(WORK).flatMap(([name, work]) => onBoth(`kill: ${name}`, killing(work))),
  { name: 'full disk, embedded', scenario: fullDiskEmbedded(mountSmallDisk) },
  { name: 'file size limit, embedded', scenario: fullDiskEmbedded(limitFileSize) },
  { name: 'full disk, Postgres', scenario: fullDiskPostgres },
  { name: 'database restart, Postgres', scenario: restarts },
  ...onBoth('dropped connections to the server', dropsToServer),
  { name: 'dropped connections to Postgres', scenario: dropsToPostgres, onPostgres: true },
  ...onBoth('two processes', twoProcesses),
  ...onBoth('clock jumps', clockJumps),
  ...onBoth('server restored from a backup', restoredServer),
  { name: 'sabotage', scenario: sabotage },
];

export const soaksToRun = (minutes: number): Entry[] =>
  (['new work', 'replay', 'retention'] as const).flatMap((load) => onBoth(`soak: ${load}`, soak(load, minutes)));
