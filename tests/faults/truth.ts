// What must be stored: a generated history, and whatever was sent live.
import { sumOf } from '@/lib/core/collections';
import { generateHistory, type Ledger } from '@/lib/demo/generate';
import { scratchFolder } from '../support/scratch';
import type { Site } from './site';
import type { Tally } from './tally';

/** The end of every history, so that a seed gives the same bytes on any day. */
const END = Date.UTC(2026, 11, 18);
/** What live senders add lies outside it. */
const PERIOD = 'from=2026-01-01&to=2026-12-18&tz=UTC';

export function makeHistory(seed: number, days: number) {
  const { homes, ledger } = generateHistory(scratchFolder(), { seed, now: END, days, people: 1, incidents: false });
  return { path: homes[0].path, ledger };
}

const keyed = (rows: object[], key: string) => Object.fromEntries(rows.map((row) => [row[key], row]));

/** Reads the rollups and a derivation of a serving site. */
export async function checkLedger(tally: Tally, site: Site, ledger: Ledger) {
  const get = (route: string, more = '') => site.get(`${route}?${PERIOD}${more}`);
  tally.same('totals', (await get('usage')).totals, { ...ledger.totals, costUsd: ledger.costUsd });
  for (const [by, expected] of Object.entries({ agent: ledger.byAgent, model: ledger.byModel })) {
    tally.same(`by ${by}`, keyed((await get('usage', `&by=${by}`)).rows, by), expected);
  }
  tally.same('tool calls', (await get('tools')).totals.outcomes, ledger.toolCalls);
  tally.same('compactions', (await get('compactions')).total, ledger.compactions.auto + ledger.compactions.manual);
  tally.same('sessions', (await get('sessions')).total, ledger.sessions);
  tally.same(
    'cache misses',
    sumOf((await get('cache-misses')).rows, (row) => row.requests),
    ledger.cacheMisses.length,
  );
}

/** The analyses of which the ledger knows nothing. An undisturbed run says what they must be. */
export async function readAnalyses(site: Site) {
  const answers = {};
  for (const route of ['context', 'agents', 'cache-misses', 'confusion']) {
    answers[route] = await site.get(`${route}?${PERIOD}`);
  }
  const { rows } = await site.get(`components?${PERIOD}`);
  return { ...answers, uses: rows.map((row) => [row.name, row.sessionsLoaded, row.sessionsUsed]).sort() };
}
