import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { LARGE } from '@/lib/components/kept-judgements';
import { formatCount } from '@/lib/core/format';
import type { Section } from '../section';
import { measureEngine } from './engine';
import { Places } from './places';
import { describeEngine } from './report';
import { generateTeam, MONTHS, PERIOD_DAYS } from './team';

const EMBEDDED_REQUESTS = 1e6;
const POSTGRES_TIMES = 10;

export interface ReadsOptions {
  scratch: string;
  seed: number;
  databaseUrl?: string;
  /** In the embedded database. Postgres gets ten times as many. */
  requests?: number;
}

const METHOD = `Each asks for the last ${PERIOD_DAYS} days where it takes a period, and lists for 50 rows. A generated team's month is
imported and derived. It is copied in SQL to more teams and to the month before, which pages compare with ("a tenth"),
and then to ${MONTHS} months ("full"). Totals are checked against the generator's ledger, and sessions that the product
derives again must give the copied rows.

The three sizes are served side by side and take turns, so a change in the machine's speed falls on all alike.
A time is the fastest of 3 to 15 runs, with no background job running. A session changes before each run that shows
components, as one would while a team works. From ${formatCount(LARGE.sessions)} sessions on, verdicts outlast that, and "judged afresh"
is what they cost every few minutes.

"Raw facts" is the same read with the rollups replaced by plain SQL over the event tables, which have no index on time.
The routes' answers are checked equal. For an analysis it is the time to derive and store the period's sessions. \`≥\`
marks a time taken on the smaller history.`;

export async function benchReads(options: ReadsOptions): Promise<Section> {
  const { seed, databaseUrl, requests = EMBEDDED_REQUESTS } = options;
  const scratch = mkdtempSync(join(options.scratch, 'reads-'));
  const team = generateTeam(scratch, seed, requests / MONTHS);
  const measure = async (engine: string, size: number, url?: string): Promise<Section> => {
    const places = new Places(join(scratch, engine), url);
    try {
      return describeEngine(engine, await measureEngine(places, team, size));
    } finally {
      await places.remove();
    }
  };
  const sections = [await measure('embedded', requests)];
  if (databaseUrl) sections.push(await measure('Postgres', requests * POSTGRES_TIMES, databaseUrl));
  rmSync(scratch, { recursive: true });
  return {
    text: [METHOD, ...sections.map(({ text }) => text)].join('\n\n'),
    targets: sections.flatMap(({ targets }) => targets),
  };
}
