import { expect, test } from 'vitest';
import { KeptJudgements, LARGE } from '@/lib/components/kept-judgements';
import { componentsIn } from '@/lib/components/usage';
import { ALL_HISTORY } from '@/lib/usage/scope';
import { declared, inventory, noonOf, scanned } from '../../support/harnesses';
import { judged, life, using, work } from './support';

const DAYS = 100;
const NOW = noonOf(DAYS + 1);
const large = work(0, DAYS, using('other'), LARGE.sessions / DAYS);
const small = work(0, DAYS, using('other'), 2);
const { loadouts } = judged(small).survey;
const today = (more = using('other'), people = 1) => work(DAYS, DAYS + 1, more, people);

/** Judges `before`, and then asks again with `after`. */
async function again(
  before,
  after,
  { now = NOW + 1000, at = undefined, decisions = [], earlier = [], scans = {} } = {},
) {
  const [kept, inventories] = [new KeptJudgements(), { current: [], history: [], ...scans }];
  const first = await kept.of({ sessions: before, loadouts }, inventories, earlier, NOW, at);
  const second = await kept.of({ sessions: after, loadouts }, inventories, decisions, now, at);
  return { ...second, isKept: second.judgement === first.judgement };
}

test('a small history is judged again at any change', async () => {
  expect((await again(small, [...small])).isKept).toBe(true);
  expect((await again(small, [...small, ...today()])).isKept).toBe(false);
});

test('a large history keeps its verdicts through a few new sessions, and still counts those', async () => {
  const sessions = [...large, ...today()];
  const standing = await again(large, sessions);
  expect(standing.isKept).toBe(true);
  const usage = (judgement, own) =>
    componentsIn(judgement, own, ALL_HISTORY).rows.map(({ name, uses, rentUsd }) => ({ name, uses, rentUsd }));
  expect(usage(standing.judgement, standing.sessions)).toEqual(usage(judged(sessions), sessions));
});

test('a use of a candidate for deletion withdraws that verdict at once', async () => {
  const verdictAfter = async (more) =>
    (await again(large, [...large, ...more])).judgement.verdicts.get('skill deploy').verdict;
  expect(await verdictAfter(today())).toBe('may-delete');
  expect(await verdictAfter(today(using('deploy')))).not.toBe('may-delete');
});

test('so does an intervention of a hook, though a mere run does not', async () => {
  const name = 'Stop:hint.sh';
  const run = { channel: 'files', firing: 'Stop', script: 'hint.sh', runs: 1, blocks: 0, failures: 0, charUsd: 0 };
  const running = (interventions) => (_day, _person, lastAt) => ({ hooks: [{ ...run, interventions, lastAt }] });
  const declarations = [declared('hook', name, { deleteWhen: { 'days-unused': 30 } })];
  const current = [inventory({ components: [scanned('hook', name, { event: 'Stop' })], declarations })];
  const before = work(0, DAYS, running(0), LARGE.sessions / DAYS);
  const after = async (interventions) => {
    const scans = { current, history: [life('hook', name, {})] };
    const { isKept, judgement } = await again(before, [...before, ...today(running(interventions))], { scans });
    return [isKept, judgement.verdicts.get(`hook ${name}`).verdict];
  };
  expect(await after(0)).toEqual([true, 'may-delete']);
  expect(await after(1)).toEqual([false, 'keep']);
});

const keep = { kind: 'skill', name: 'deploy', action: 'keep', at: new Date(NOW).toISOString() };
test.each([
  ['an erased session', [...large.slice(1), ...today()], {}],
  ['a session that became another person’s', [{ ...large[0], person: 'other' }, ...large.slice(1)], {}],
  ['many new sessions', [...large, ...today(undefined, 30)], {}],
  ['time', [...large, ...today()], { now: NOW + LARGE.keptMs }],
  ['a decision', large, { decisions: [keep] }],
  ['a name erased from a decision', large, { earlier: [{ ...keep, by: 'ann' }], decisions: [keep], at: NOW }],
  ['a new component', [...large, ...today(using('brand-new'))], {}],
])('%s has a large history judged again', async (_what, after, options) => {
  expect((await again(large, after, options)).isKept).toBe(false);
});

test('a past instant is judged again only when a session before it changes', async () => {
  const past = { at: noonOf(50), now: NOW + 10 * LARGE.keptMs };
  expect((await again(small, [...small, ...today()], past)).isKept).toBe(true);
  expect((await again(small, [{ ...small[0] }, ...small.slice(1)], past)).isKept).toBe(false);
});

test('two who ask at once share one judgement', async () => {
  const [kept, inventories] = [new KeptJudgements(), { current: [], history: [] }];
  const ask = () => kept.of({ sessions: large, loadouts }, inventories, [], NOW);
  const [first, second] = await Promise.all([ask(), ask()]);
  expect(second.judgement).toBe(first.judgement);
});
