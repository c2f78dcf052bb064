// Says whether a soak levelled off. Its first third is the warming up, and its last is compared with its second.
import { DISTRIBUTED_BY } from '@/db/schema/distribution';
import { sumOf } from '@/lib/core/collections';
import { median } from '../../support/median';
import type { Tally } from '../tally';
import type { Tables } from './gauges';

export type Load = 'new work' | 'replay' | 'retention';

export interface Third {
  /** Resident bytes and the log's bytes, every second. */
  memory: number[];
  log: number[];
  /** These two at its end. */
  retained: number;
  tables: Tables;
}

const MB = 2 ** 20;
/** For code that is still being compiled, and the requests in hand. */
const RETAINED_SLACK = 4 * MB;
const LOG_SEGMENT = 16 * MB;
/** A small table is vacuumed only at a thousand dead rows. */
const TABLE_SLACK = MB / 2;

const EVENTS = DISTRIBUTED_BY.id;
const PER_SESSION = [...DISTRIBUTED_BY.session, 'session_revisions', 'session_starts', 'alerts'];
/** The tables that may gain rows. Each change of the retention setting is audited. */
const GROWING: Record<Load, string[]> = {
  'new work': [...EVENTS, ...PER_SESSION],
  replay: [],
  retention: [...PER_SESSION, 'frozen_sessions', 'tombstones', 'audit_log'],
};

const megabytes = (values: number[]) => `${values.map((bytes) => (bytes / MB).toFixed(1)).join(', ')} MB`;

export function checkLevels(tally: Tally, load: Load, thirds: Third[]) {
  const memory = thirds.map((third) => median(third.memory));
  tally.check(memory[2] < memory[1] * 1.1, `memory grows: ${megabytes(memory)}`);
  const retained = thirds.map((third) => third.retained);
  tally.check(retained[2] < retained[1] + RETAINED_SLACK, `retained memory grows: ${megabytes(retained)}`);
  const log = thirds.map((third) => Math.max(...third.log));
  tally.check(log[2] <= log[1] + LOG_SEGMENT, `the write-ahead log grows: ${megabytes(log)}`);

  const [, before, after] = thirds.map(({ tables }) => tables);
  for (const [name, { rows, bytes }] of Object.entries(after)) {
    const share = GROWING[load].includes(name) ? Math.max(1, rows / Math.max(1, before[name].rows)) : 1;
    const most = before[name].bytes * share * 1.1 + TABLE_SLACK;
    tally.check(bytes < most, `${name} grows: ${megabytes([before[name].bytes, bytes])}, for ${rows} rows`);
  }

  const total = (field: string, names = Object.keys(after)) =>
    thirds.map(({ tables }) => sumOf(names, (name) => tables[name]?.[field] ?? 0));
  const perEvent = total('bytes', EVENTS).map((bytes, third) => Math.round(bytes / total('rows', EVENTS)[third]));
  tally.notes.push(
    `memory ${megabytes(memory)}, of which retained ${megabytes(retained)}`,
    `log ${megabytes(log)}; tables ${megabytes(total('bytes'))}`,
    `of which events ${megabytes(total('bytes', EVENTS))}, at ${perEvent.join(', ')} bytes each`,
  );
}
