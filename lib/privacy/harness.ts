// A project's harness is everybody's. Whose copy it was is hidden, and so are other people's own folders.
import type { HarnessFilter, HarnessName } from '@/lib/core/answers';
import { groupBy, sumOf } from '@/lib/core/collections';
import { HIDDEN } from '@/lib/core/query';
import { componentJudge, type PolicyOf } from './policy';
import type { Sight } from './sight';

const vet = (sight: Sight, { people, teams }: HarnessFilter): Promise<void> =>
  sight.demand({ person: people, team: teams });

function shownOf<Row extends HarnessName>(sight: Sight, rows: Row[]): Row[] {
  return rows
    .filter(({ project, person }) => project !== null || sight.isOwn(person))
    .map((row) => ({ ...row, person: sight.nameOf(row.person) }));
}

/** A holder is a person, perhaps followed by their branch. */
function holdersFor({ person }: Sight, holders: string[]): string[] {
  const own = holders.filter((holder) => person !== null && (holder === person || holder.startsWith(`${person} (on `)));
  const others = holders.length - own.length;
  return others > 0 ? [...own, `${others} ${HIDDEN}`] : own;
}

export const checks: PolicyOf<'checks'> =
  (read, { sight }) =>
  async (filter, limits) => {
    await vet(sight, filter);
    const whole = await read(filter, limits);
    return { ...whole, rows: shownOf(sight, whole.rows), harnesses: shownOf(sight, whole.harnesses) };
  };

export const inventory: PolicyOf<'inventory'> =
  (read, { sight }) =>
  async (filter) => {
    await vet(sight, filter);
    const whole = await read(filter);
    const rows = shownOf(sight, whole.rows).map((row) => ({
      ...row,
      versions: row.versions.map((version) => ({ ...version, holders: holdersFor(sight, version.holders) })),
      lacking: holdersFor(sight, row.lacking),
    }));
    return { ...whole, rows };
  };

export const skillTriggers: PolicyOf<'skillTriggers'> = (read, limit) => async () => {
  const isShown = await componentJudge(limit);
  const rows = (await read())
    .filter(({ name, person }) => limit.sight.isOwn(person) || isShown({ kind: 'skill', name }))
    .map((row) => ({ ...row, person: limit.sight.nameOf(row.person) }));
  const pools = groupBy(rows, ({ name, project, person }) => JSON.stringify([name, project, person]));
  return [...pools.values()].map((pool) => ({
    ...pool[0],
    byHand: sumOf(pool, ({ byHand }) => byHand),
    byModel: sumOf(pool, ({ byModel }) => byModel),
  }));
};
