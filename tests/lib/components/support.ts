import { Loadouts } from '@/lib/components/evidence/loadouts';
import { Judgement } from '@/lib/components/judging/judgement';
import { atOnce } from '@/lib/core/slices';
import { DAY_ONE, declared, digest, inventory, invocation, listed, noonOf } from '../../support/harnesses';

export const ALWAYS = [listed('skill', 'other'), listed('agent', 'helper')];
const LISTINGS = new Map([
  [
    'all',
    [
      ...ALWAYS,
      listed('skill', 'deploy'),
      listed('skill', 'kit:lint'),
      listed('agent', 'code-reviewer'),
      listed('rule', 'shop/style.md'),
      listed('mcp-tool', 'mcp__db__query'),
      listed('mcp-tool', 'mcp__db__drop'),
    ],
  ],
  ['fewer', ALWAYS],
]);

/** Each of the people has one session a day. */
export function work(from: number, to: number, more = (_day, _person, _at) => ({}), people = 4) {
  return Array.from({ length: (to - from) * people }, (_, nth) => {
    const [day, person] = [from + Math.floor(nth / people), nth % people];
    return digest(noonOf(day) + person, { person: `person-${person}`, ...more(day, person, noonOf(day) + person) });
  });
}

export function judged(sessions, { current = [], history = [], decisions = [], at = undefined, listings = {} } = {}) {
  const ordered = sessions.toSorted((a, b) => a.startedAt - b.startedAt);
  const instant = at ?? ordered.at(-1).startedAt + 86_400_000;
  return atOnce(
    Judgement.of(
      { sessions: ordered, loadouts: new Loadouts(new Map([...LISTINGS, ...Object.entries(listings)])) },
      { current, history },
      decisions,
      instant,
    ),
  );
}
export const on = (key, ...args) => judged(...args).verdicts.get(key);
export const deploy = (...args) => on('skill deploy', ...args);
export const saying = (more, kind = 'skill', name = 'deploy') => ({
  current: [inventory({ declarations: [declared(kind, name, more)] })],
});
export const when = (deleteWhen, ...rest) => saying({ deleteWhen }, ...rest);
export const using = (name, kind?) => (_day, _person, at) => ({ uses: [invocation(name, at, kind)] });
export const upgraded = () => ({ model: 'new-model' });
export const life = (kind, name, more) => ({
  ...{ kind, name, project: 'shop', person: null, firstSeenAt: DAY_ONE, lastSeenAt: DAY_ONE },
  ...{ changedAt: null, removedAt: null, ...more },
});
