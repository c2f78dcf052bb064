// A generated team's month, stored by the product and then multiplied.
import { join } from 'node:path';
import { scanInto } from '@/collectors/harness/scan-into';
import { importFiles } from '@/collectors/runtime/import-files';
import { OPERATOR } from '@/lib/core/access';
import { SLOT_MS } from '@/lib/core/calendar';
import { DAY_MS } from '@/lib/core/durations';
import { generateHistory, type History } from '@/lib/demo/generate';
import { writeRepositories } from '@/lib/demo/repos/repositories';
import { ALL_HISTORY } from '@/lib/usage/scope';
import { differences } from '../totals';
import { addCopies, type Copy } from './copies';
import type { Site } from './site';

export const PERIOD_DAYS = 30;
/** A page also reads the period before its own, so the smaller history holds both. */
const MONTHS_READ = 2;
export const HISTORY_TIMES = 10;
export const MONTHS = MONTHS_READ * HISTORY_TIMES;
const PEOPLE = 6;
const BYTES_PER_REQUEST = 11_500;
const MOST_GENERATED_REQUESTS = 20_000;
const LEAST_BYTES = 10e6;
const SLOTS_PER_DAY = DAY_MS / SLOT_MS;

/** Two days short of the period, which leaves room for copies that are up to a day earlier. */
export function generateTeam(scratch: string, seed: number, requestsInPeriod: number): History {
  const bytes = Math.max(Math.min(requestsInPeriod, MOST_GENERATED_REQUESTS) * BYTES_PER_REQUEST, LEAST_BYTES);
  const options = { seed, now: Date.now(), days: PERIOD_DAYS - 2, people: PEOPLE, bytes };
  return generateHistory(join(scratch, 'team'), options);
}

export async function storeTeam({ service }: Site, { homes }: History, scratch: string): Promise<void> {
  for (const { person, path } of homes) await importFiles([path], service, { person });
  for (const { person, path } of writeRepositories(join(scratch, 'repositories'), PEOPLE, 'now')) {
    await scanInto(service, path, { person, machine: person, at: Date.now() });
  }
  // The copies for earlier months keep these costs, so no rate may depend on the date.
  const rates = (await service.prices()).models.map(({ model, rates }) => ({ model, ...rates }));
  await service.setPrices({ rates, discounts: [] });
  await service.saveAlertRule('budget', { enabled: true, settings: { usd: 1000, period: 'month' } });
  await service.saveView(OPERATOR, { name: 'Sessions', address: '/sessions' });
  await service.derive();
}

const tagOf = (nth: number, width: number): string => nth.toString(36).padStart(width, '0');

/** Makes it so many teams, whose days start at different times. */
export function addTeams(site: Site, teams: number): Promise<void> {
  const others = Array.from({ length: teams - 1 }, (_, index) => index + 1);
  return addCopies(
    site,
    others.map((nth) => ({ tag: `_${tagOf(nth, 2)}`, slotsEarlier: nth % SLOTS_PER_DAY, newPeople: true })),
  );
}

function repeatEarlier(site: Site, times: number, months: number): Promise<void> {
  const copy = (nth: number): Copy => ({
    tag: tagOf(nth * months, 1),
    slotsEarlier: nth * months * PERIOD_DAYS * SLOTS_PER_DAY,
    newPeople: false,
  });
  return addCopies(
    site,
    Array.from({ length: times - 1 }, (_, index) => copy(index + 1)),
  );
}

export const addMonthBefore = (site: Site): Promise<void> => repeatEarlier(site, MONTHS_READ, 1);
export const addEarlierMonths = (site: Site): Promise<void> => repeatEarlier(site, HISTORY_TIMES, MONTHS_READ);

export async function checkTotals({ service }: Site, { ledger }: History, copies: number, period = {}): Promise<void> {
  const expected = Object.entries(ledger.totals).map(([measure, value]) => [measure, value * copies]);
  const { totals } = await service.usage({ ...ALL_HISTORY, ...period }, []);
  const wrong = differences({ ...totals }, Object.fromEntries(expected));
  if (wrong.length > 0) throw new Error(`The copies disagree with the ledger: ${wrong.join('; ')}.`);
}
