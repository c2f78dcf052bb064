import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claimOf } from '@/lib/core/claims';
import { resolveChains } from '@/lib/rollups/aliases';
import { matchCompactions } from '@/lib/rollups/compactions';

const MINUTE = 60_000;
const seen = (channel, id, at, more = {}) => ({
  ...{ id: `${channel}${id}`, session: 's', thread: '', claim: claimOf('witnessed'), channel, at, timed: true },
  ...{ branch: null, model: null, trigger: 'auto', preTokens: null, postTokens: null, durationMs: null, ...more },
});

test('each compaction counts once, whichever channels saw it, in any order', () => {
  const channels = fc.subarray(['files', 'logs', 'hooks'], { minLength: 1 });
  const compaction = fc.record({ channels, thread: fc.constantFrom('', 'a1'), lag: fc.nat(MINUTE) });
  fc.assert(
    fc.property(fc.array(compaction), (compactions) => {
      const sightings = compactions.flatMap(({ channels, thread, lag }, n) =>
        channels.map((channel, place) =>
          seen(channel, n, n * 10 * MINUTE + place * lag, {
            thread,
            postTokens: channel === 'hooks' ? null : 500 + (n % 2),
          }),
        ),
      );
      const matched = matchCompactions(sightings);
      expect(matched.toSorted((a, b) => a.at - b.at).map(({ thread }) => thread)).toEqual(
        compactions.map(({ thread }) => thread),
      );
      expect(matchCompactions(sightings.toReversed())).toEqual(matched);
    }),
    { numRuns: 300 },
  );
});

test('compactions seconds apart are told apart by their size, when each channel missed one', () => {
  const sized = (channel, n) => seen(channel, n, n * 1000, { postTokens: n, preTokens: channel === 'files' ? 900 : 9 });
  expect(matchCompactions([sized('files', 1), sized('files', 2), sized('logs', 2), sized('logs', 3)])).toMatchObject([
    { postTokens: 1 },
    { postTokens: 2, preTokens: 900 },
    { postTokens: 3 },
  ]);
});

test('a hook that has only its time of arrival joins a compaction of its thread, and moves nothing', () => {
  const late = (n, more) => seen('hooks', n, 999 * MINUTE, { timed: false, ...more });
  expect(matchCompactions([seen('files', 1, 0, { trigger: null }), late(1), late(2, { thread: 'a1' })])).toMatchObject([
    { at: 0, trigger: 'auto' },
    { thread: 'a1' },
  ]);
});

test("telemetry that names no agent joins a subagent's compaction", () => {
  const vague = seen('logs', 1, 0, { claim: claimOf('vague') });
  expect(matchCompactions([vague, seen('hooks', 1, 5, { thread: 'a1' })])).toMatchObject([{ thread: 'a1' }]);
});

test('an alias leads to the end of its chain, and a loop leads nowhere', () => {
  const thread = fc.constantFrom('a', 'b', 'c', 'd', 'e');
  fc.assert(
    fc.property(fc.dictionary(thread, thread), (next) => {
      const walk = (from, steps = 0) => (steps > 5 ? undefined : next[from] ? walk(next[from], steps + 1) : from);
      const links = Object.entries(next).map(([from, to]) => ({
        session: 's',
        thread: from,
        toSession: 's',
        toThread: to,
      }));
      const expected = Object.keys(next).flatMap((from) => (walk(from) ? [[from, walk(from)]] : []));
      expect(resolveChains(links).map((link) => [link.thread, link.toThread])).toEqual(expected);
    }),
  );
});
