// Breaks the built command on purpose, and checks that nothing is lost. docs/faults.md describes it.
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import Table from 'cli-table3';
import { sumOf } from '@/lib/core/collections';
import { ownPostgres } from '../fleet/own-postgres';
import { cleanUp } from '../support/scratch';
import { type Entry, faultsToRun, soaksToRun } from './scenarios';
import { Tally } from './tally';
import { makeHistory } from './truth';

const LANES = 2;

function readOptions() {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    options: {
      ...{ seed: text, quick: { type: 'boolean', default: false }, soak: text },
      ...{ only: { ...text, multiple: true, default: [] }, 'database-url': text },
    },
  });
  for (const name of ['seed', 'soak']) {
    if (!/^\d+$/.test(values[name] ?? '1')) throw new Error(`--${name} needs a whole number, not "${values[name]}".`);
  }
  return { ...values, seed: Number(values.seed ?? randomInt(1e9)), soak: Number(values.soak ?? 0) };
}

function print(tallies: Tally[]) {
  const counts = (some: Tally[]) =>
    [
      ({ faults }) => faults,
      (tally) => tally.acknowledged,
      ({ checks }) => checks,
      ({ failures }) => failures.length,
    ].map((count) => ({ content: sumOf(some, count), hAlign: 'right' }));
  const head = ['Scenario', 'Faults', 'Acknowledged', 'Checks', 'Failed', 'Notes'];
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  for (const tally of tallies) table.push([tally.name, ...counts([tally]), tally.notes.join('\n')]);
  table.push(['All', ...counts(tallies), '']);
  console.log(table.toString());
  for (const { name, failures } of tallies) for (const failure of failures) console.log(`FAILED ${name}: ${failure}`);
}

async function main() {
  const { seed, quick, only, soak, 'database-url': given } = readOptions();
  const all = [faultsToRun(), soak > 0 ? soaksToRun(soak) : []];
  const isAsked = ({ name }: Entry) => only.length === 0 || only.some((part) => name.includes(part));
  const [faults, soaks] = all.map((entries) => entries.filter(isAsked));
  const chosen = [...faults, ...soaks];
  const names = all.flat().map(({ name }) => name);
  if (chosen.length === 0) throw new Error(`No scenario is called that. There are: ${names.join('; ')}.`);

  console.error(`Seed ${seed}`);
  const since = performance.now();
  const server = chosen.some(({ onPostgres }) => onPostgres) ? (given ?? (await ownPostgres()).url) : undefined;
  const history = makeHistory(seed, quick ? 20 : 120);
  const tallies = new Map(chosen.map((entry) => [entry, new Tally(entry.name)]));

  async function workThrough(waiting: Entry[]) {
    for (let entry = waiting.shift(); entry; entry = waiting.shift()) {
      const [tally, start] = [tallies.get(entry), performance.now()];
      // Each has its own moments, whichever others run.
      const own = seed + names.indexOf(entry.name);
      await entry
        .scenario({ seed: own, quick, postgres: entry.onPostgres ? server : undefined, history, tally })
        .catch((error) => tally.check(false, error.stack.split('\n').slice(0, 8).join('\n')));
      const seconds = Math.round((performance.now() - start) / 1000);
      console.error(`${entry.name}: ${tally.failures[0] ?? 'passed'} (${seconds} s)`);
    }
  }
  await Promise.all(Array.from({ length: LANES }, () => workThrough(faults)));
  await Promise.all(soaks.map((entry) => workThrough([entry])));

  print([...tallies.values()]);
  console.log(`Seed ${seed}, ${Math.round((performance.now() - since) / 1000)} s`);
  return [...tallies.values()].every(({ failures }) => failures.length === 0);
}

const interrupted = new Promise((resolve) => {
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => resolve(false));
});
const passed = await Promise.race([main(), interrupted]).catch((error) => console.error(error.message));
await cleanUp();
process.exit(passed ? 0 : 1);
