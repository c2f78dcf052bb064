// A component that only one or two other people have is answered as one that does not exist.
import type { ComponentDetail, ComponentRow, ComponentVerdict, Decision, Retirement } from '@/lib/core/answers';
import { compareText, sumOf } from '@/lib/core/collections';
import { savingOnOffer } from '@/lib/core/components/verdicts';
import { HIDDEN } from '@/lib/core/query';
import { readSavings } from '@/lib/savings/savings';
import { componentJudge, type PolicyOf } from './policy';
import type { Sight } from './sight';

const decisionFor = (sight: Sight, decision: Decision): Decision => ({ ...decision, by: sight.nameOf(decision.by) });

function verdictFor<Row extends ComponentVerdict>(sight: Sight, row: Row): Row {
  return { ...row, decision: row.decision && decisionFor(sight, row.decision) };
}

/** Sorted afresh, since the order was by who uses it most. */
function rowFor(sight: Sight, row: ComponentRow): ComponentRow {
  const names = new Set(row.usedBy.map((person) => (sight.isOwn(person) ? person : HIDDEN)));
  return { ...verdictFor(sight, row), usedBy: [...names].sort().reverse() };
}

function retirementFor(sight: Sight, row: Retirement): Retirement {
  return { ...row, decision: decisionFor(sight, row.decision) };
}

function peopleFor(sight: Sight, people: ComponentDetail['people']): ComponentDetail['people'] {
  const own = people.filter(({ person }) => sight.isOwn(person));
  const others = people.filter((row) => !own.includes(row));
  if (others.length === 0) return own;
  const [sessions, used] = [sumOf(others, (row) => row.sessions), sumOf(others, (row) => row.used)];
  const times = others.flatMap((row) => row.lastUsedAt ?? []).sort(compareText);
  return [...own, { person: HIDDEN, sessions, used, lastUsedAt: times.at(-1) ?? null }];
}

export const components: PolicyOf<'components'> = (read, limit) => async (query, at) => {
  const whole = await read(await limit.sight.vet(query), at);
  return { ...whole, rows: whole.rows.filter(await componentJudge(limit)).map((row) => rowFor(limit.sight, row)) };
};

export const component: PolicyOf<'component'> = (read, limit) => async (query, name, at) => {
  const { sight } = limit;
  const [vetted, isShown] = [await sight.vet(query), await componentJudge(limit)];
  const whole = isShown(name) && (await read(vetted, name, at));
  if (!whole) return null;
  return {
    ...whole,
    row: rowFor(sight, whole.row),
    people: peopleFor(sight, whole.people),
    decisions: whole.decisions.map((decision) => decisionFor(sight, decision)),
    retirement: whole.retirement && retirementFor(sight, whole.retirement),
  };
};

export const verdicts: PolicyOf<'verdicts'> = (read, limit) => async (at) => {
  const whole = await read(at);
  const rows = whole.rows.filter(await componentJudge(limit)).map((row) => verdictFor(limit.sight, row));
  return { ...whole, rows, monthlySavingUsd: savingOnOffer(rows) };
};

export const decisions: PolicyOf<'decisions'> = (read, limit) => async (at) => ({
  rows: (await read(at)).rows.filter(await componentJudge(limit)).map((row) => decisionFor(limit.sight, row)),
});

export const retirements: PolicyOf<'retirements'> = (read, limit) => async (query, at) => {
  const { rows } = await read(await limit.sight.vet(query), at);
  return { rows: rows.filter(await componentJudge(limit)).map((row) => retirementFor(limit.sight, row)) };
};

/** They name components to retire. The rest of them are sums. */
export const savings: PolicyOf<'savings'> =
  (_, { sight, whole, limited }) =>
  async (query) =>
    readSavings(sight.db, { ...whole, components: limited.components }, await sight.vet(query));
