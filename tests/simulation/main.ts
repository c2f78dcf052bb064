// Prints the table in docs/measurements.md: npm run simulate -- [--teams 200] [--seed 1]
import { parseArgs } from 'node:util';
import { formatPercent } from '@/lib/core/format';
import { median } from '../support/median';
import { simulate } from './run';
import {
  atThreshold,
  deadBelow,
  outgrownBelow,
  type Scenario,
  SILENT_THRESHOLDS,
  THRESHOLDS,
  UPGRADE_DAY,
} from './team';

const SCENARIOS: Scenario[] = [
  { name: '5 to 12 people', people: [5, 12], burstDays: 3 },
  { name: '15 to 25 people', people: [15, 25], burstDays: 3 },
  { name: '2 to 4 people', people: [2, 4], burstDays: 3 },
  { name: '5 to 12, one user', people: [5, 12], burstDays: 3, oneUser: true },
  { name: '5 to 12, 7-day bursts', people: [5, 12], burstDays: 7 },
  { name: '5 to 12, one user, 7-day bursts', people: [5, 12], burstDays: 7, oneUser: true },
  { name: '2 to 4, one user, 7-day bursts', people: [2, 4], burstDays: 7, oneUser: true },
];

const { values } = parseArgs({
  options: { teams: { type: 'string', default: '200' }, seed: { type: 'string', default: '1' } },
});
const [teams, seed] = [Number(values.teams), Number(values.seed)];
if (![teams, seed].every((value) => Number.isInteger(value) && value > 0))
  throw new Error('--teams and --seed take a whole number.');

const outcomes = SCENARIOS.map((scenario) => {
  console.error(`Simulating ${teams} teams: ${scenario.name}`);
  return simulate(scenario, teams, seed);
});

const printRow = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

/** With `since`, the median days from then to the flag are given too. */
function printFlags(title: string, component: string, since?: number): void {
  const cells = outcomes.map(({ flagged }) => {
    const days = flagged.get(component) ?? [];
    const when = since !== undefined && days.length > 0 ? `, ${median(days, Math.max) - since} days` : '';
    return formatPercent(days.length / teams) + when;
  });
  printRow([title, ...cells]);
}

printRow(['Ever flagged', ...SCENARIOS.map(({ name }) => name)]);
printRow(Array(SCENARIOS.length + 1).fill('---'));
for (const rate of THRESHOLDS) printFlags(`Exactly at its threshold of ${rate * 100}%`, atThreshold(rate));
printFlags('Dead, nothing declared', 'dead', 0);
for (const rate of SILENT_THRESHOLDS.dead) printFlags(`Dead, threshold ${rate * 100}%`, deadBelow(rate), 0);
for (const rate of SILENT_THRESHOLDS.outgrown)
  printFlags(`From 40% to none at a model upgrade, threshold ${rate * 100}%`, outgrownBelow(rate), UPGRADE_DAY);
printFlags('Monthly', 'monthly');
printFlags('Protected, and never used', 'protected');
printFlags('An instruction file, whose use is unobservable', 'unobservable');
printFlags('In use under a hidden name', 'hidden');
printRow([
  'At those thresholds, no use in all 90 days',
  ...outcomes.map(({ everUsed }) =>
    THRESHOLDS.map((rate) => formatPercent(1 - (everUsed.get(atThreshold(rate)) ?? 0) / teams)).join(', '),
  ),
]);
printRow([
  'Use rates drawn for the three thresholds',
  ...outcomes.map(({ rates }) => THRESHOLDS.map((rate) => formatPercent(rates.get(atThreshold(rate)) ?? 0)).join(', ')),
]);
