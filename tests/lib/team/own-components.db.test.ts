import { expect, test } from 'vitest';
import { limitTo } from '@/lib/privacy/policies';
import { query } from '@/tests/support/service';
import { alertBench, DAY, NOW, session, spending } from '../alerts/support';

const { service, add, told } = await alertBench();

const skills = (...names: string[]) => names.map((name) => ({ kind: 'skill', name, chars: 40_000, builtIn: false }));

test('a dead skill of one person is named to them alone: in verdicts, savings, the review, alerts and channels', async () => {
  const work = ['a', 'b', 'c'].flatMap((person) =>
    Array.from({ length: 62 }, (_, day) => ({ person, id: `${person}${day}`, at: NOW - day * DAY })),
  );
  await service.setPrivacy({ limitPersonFigures: true });
  await add({
    listings: [
      { id: 'usual', components: skills('everybodys') },
      { id: 'more', components: skills('everybodys', 'job-hunt') },
    ],
    sessions: work.map(({ id, person }) => session(id, { person })),
    loads: work.map(({ id, person, at }) => ({
      session: id,
      thread: '',
      listing: person === 'a' ? 'more' : 'usual',
      at,
    })),
    requests: work.map(({ id, at }) => spending(1, at, { session: id, input: 30_000 })),
  });
  const named = (answer: unknown) => ['everybodys', 'job-hunt'].filter((name) => JSON.stringify(answer).includes(name));
  expect(named(await told())).toEqual(['everybodys']);

  const seenBy = async (person: string) => {
    const { limited } = limitTo(await service.sightOf(person), service);
    const review = await limited.review({ tz: 'UTC' });
    return [await limited.verdicts(), await limited.savings(query()), review, await limited.alerts(query())].map(named);
  };
  expect(await seenBy('a')).toEqual(Array(4).fill(['everybodys', 'job-hunt']));
  expect(await seenBy('b')).toEqual(Array(4).fill(['everybodys']));
});
