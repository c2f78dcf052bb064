// Three databases: an empty one, one with the last 30 days and the 30 before, and one with ten times that history.
import { isDeepStrictEqual } from 'node:util';
import { getTableName } from 'drizzle-orm';
import { addDays, type Period } from '@/lib/core/calendar';
import { sumOf } from '@/lib/core/collections';
import { utcDay } from '@/lib/core/instants';
import type { History } from '@/lib/demo/generate';
import { EVENT_TABLES } from '@/lib/rollups/aliases';
import { type Read, readsOf } from './catalogue';
import { type Places, SIZES, type Size } from './places';
import { deriveAgain, withoutRollups } from './raw';
import type { Site } from './site';
import {
  addEarlierMonths,
  addMonthBefore,
  addTeams,
  checkTotals,
  HISTORY_TIMES,
  MONTHS,
  PERIOD_DAYS,
  storeTeam,
} from './team';
import { derivationsOf, fastestOf, timeOnce } from './timing';

export const TIMES = { raw: 10, empty: 3, history: 1.5 };
/** In a longer run, a cold start hardly counts. */
const REPEATED_UNDER_MS = 300;
const SESSIONS_DERIVED_AGAIN = 200;

export interface Row extends Pick<Read, 'name' | 'scope'> {
  derivations: string[];
  /** Milliseconds. */
  empty: number;
  tenth: number;
  full: number;
  raw: number;
  /** The raw time is that on the smaller history. */
  rawIsLeast: boolean;
}

export interface Measured {
  rows: Row[];
  requests: number;
  sessions: number;
  bytes: { events: number; rest: number };
  /** Of the period's sessions. */
  derivingMs: Map<string, number>;
}

export const isFast = ({ empty, full, raw }: Row): boolean => full * TIMES.raw <= raw || full <= empty * TIMES.empty;
const isAnalysis = ({ derivations, scope }: Row): boolean => derivations.length > 0 && scope !== 'session';

/** These hold the time of the answer. */
const UNCOMPARED = /^\/api\/v1\/(metrics|hello)$/;

/** Pages and commands are made of the routes' reads, so comparing the routes covers them. */
async function timeRaw(site: Site, reads: [Read, Row][], rawIsLeast: boolean): Promise<void> {
  const answers = new Map<Read, string>();
  for (const [read] of reads) {
    if (read.name.startsWith('/api/') && !UNCOMPARED.test(read.name)) answers.set(read, await read.run());
  }
  await withoutRollups(site, async () => {
    for (const [read, row] of reads) {
      const { ms, answer } = await timeOnce(read);
      const again = ms < REPEATED_UNDER_MS ? (await timeOnce(read)).ms : ms;
      Object.assign(row, { raw: Math.min(ms, again), rawIsLeast });
      if (answers.has(read) && !isDeepStrictEqual(JSON.parse(answer), JSON.parse(answers.get(read)))) {
        throw new Error(`${read.name} gives another answer from the events than from the rollups.`);
      }
    }
  });
}

async function storedBytes(site: Site): Promise<Measured['bytes']> {
  const tables = await site.run<{ name: string; bytes: number }>(`select relname as name,
    pg_total_relation_size(relid)::float8 as bytes from pg_stat_user_tables where schemaname = 'harnessmeter'`);
  const events = sumOf(tables, ({ name, bytes }) => (EVENT_TABLES.map(getTableName).includes(name) ? bytes : 0));
  return { events, rest: sumOf(tables, ({ bytes }) => bytes) - events };
}

/** The period's month of all teams, derived, and the month before. */
async function fill(site: Site, team: History, teams: number, period: Period, scratch: string) {
  await storeTeam(site, team, scratch);
  const derivations: string[][] = [];
  for (const read of await readsOf(site, period)) derivations.push(await derivationsOf(site, read));
  await site.service.derive();
  await addTeams(site, teams);
  await checkTotals(site, team, teams, period);
  const derivingMs = await deriveAgain(site, 1);
  await addMonthBefore(site);
  return { derivations, derivingMs };
}

export async function measureEngine(places: Places, team: History, requests: number): Promise<Measured> {
  const today = utcDay(Date.now());
  const period: Period = { from: addDays(today, 1 - PERIOD_DAYS), to: today };
  const teams = Math.ceil(requests / MONTHS / team.ledger.totals.requests);
  const empty = await places.create('empty');
  const say = (step: string) =>
    console.error(`Reads, ${empty.database.kind}, at ${process.uptime().toFixed(0)} s: ${step}`);

  say(`${PERIOD_DAYS} days of ${teams} teams`);
  const { derivations, derivingMs } = await fill(await places.create('tenth'), team, teams, period, places.folder);

  say(`${HISTORY_TIMES} times the history`);
  const [tenth, full] = await places.copy('tenth', 'full');
  await addEarlierMonths(full);
  await checkTotals(full, team, teams, period);
  await checkTotals(full, team, teams * MONTHS);
  const bytes = await storedBytes(full);
  const sessions = team.ledger.sessions * teams * MONTHS;
  await deriveAgain(full, Math.ceil(sessions / SESSIONS_DERIVED_AGAIN));

  say('timing');
  const sites = [empty, tenth, full];
  const reads = await Promise.all(sites.map((site) => readsOf(site, period)));
  const rows: Row[] = [];
  for (const [nth, { name, scope }] of reads[0].entries()) {
    const times = await fastestOf(
      sites.map((site, size) => [site, reads[size][nth]]),
      derivations[nth],
    );
    const raw = sumOf(derivations[nth], (derivation) => derivingMs.get(derivation));
    const sizes = Object.fromEntries(SIZES.map((size, index) => [size, times[index]])) as Record<Size, number>;
    rows.push({ name, scope, derivations: derivations[nth], ...sizes, raw, rawIsLeast: true });
  }

  say('raw facts');
  const summed = (own: Read[]) =>
    own.map((read, nth): [Read, Row] => [read, rows[nth]]).filter(([, row]) => !isAnalysis(row));
  await timeRaw(tenth, summed(reads[1]), true);
  // Scanning every event is slow, so it is done only where the period's alone left the target open.
  await timeRaw(
    full,
    summed(reads[2]).filter(([, row]) => !isFast(row)),
    false,
  );
  return { rows, requests: team.ledger.totals.requests * teams * MONTHS, sessions, bytes, derivingMs };
}
