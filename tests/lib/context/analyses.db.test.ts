import { beforeAll, expect, test } from 'vitest';
import { parsePeakRange } from '@/lib/core/context/size';
import { batchOf, testService } from '../../support/service';
import { OPUS, storeThread, threadFacts } from '../../support/threads';

let service: Awaited<ReturnType<typeof testService>>['service'];
beforeAll(async () => {
  ({ service } = await testService());
});

async function tokensOf(steps) {
  const { totals } = await service.contextParts(await storeThread(service, steps), []);
  const parts = Object.entries(totals.parts).filter(([, { tokens }]) => tokens > 0);
  return Object.fromEntries(parts.map(([part, { tokens }]) => [part, tokens]));
}

const LISTED = [
  ['skill', 'release', 400],
  ['agent', 'reviewer', 400],
  ['instructions', 'CLAUDE.md', 2000],
  ['mcp-tool', 'mcp__db__query', 4000],
  ['mcp-tool', 'mcp__db__drop_table', 20],
];

test('recorded sizes become parts, and an MCP schema counts once', async () => {
  const first = { write: 10_000, setup: { systemChars: 8000, toolChars: 20_000 }, listed: LISTED };
  const parts = { system: 2000, tools: 5005, skills: 200, instructions: 500, messages: 2295 };
  expect(await tokensOf([first])).toEqual(parts);
  expect(await tokensOf([first, { read: 10_000, listed: LISTED }])).toMatchObject({ skills: 400, tools: 10_010 });
});

test('without sizes, the start of a thread is not called messages', async () => {
  const steps = [
    { write: 10_000, listed: LISTED },
    { read: 10_000, write: 700 },
  ];
  expect(await tokensOf(steps)).toEqual({
    tools: 2010,
    skills: 400,
    instructions: 1000,
    unitemised: 16_590,
    messages: 700,
  });
});

test('a result is written once, then read, and is no longer carried after a compaction', async () => {
  const only = await storeThread(service, [
    {
      write: 10_000,
      output: 100,
      calls: [
        ['Read', 27_000],
        ['Grep', 3000],
      ],
    },
    { read: 10_000, write: 10_100 },
    { read: 20_100, write: 50 },
    { read: 10_000, write: 9000, compacted: {} },
    { read: 19_000, write: 50 },
  ]);
  const { rows } = await service.toolCarry(only, []);
  expect(rows).toMatchObject([
    { tool: 'Read', results: 1, addedTokens: 9000, carriedTokens: 18_000 },
    { tool: 'Grep', results: 1, addedTokens: 1000, carriedTokens: 2000 },
  ]);
  expect(rows[0].costUsd).toBeCloseTo(9000 * (5 + 0.2) * 1e-6, 7);
  expect((await service.toolCarry(only, ['model'], undefined, 'Grep')).rows).toMatchObject([{ model: OPUS }]);
});

test('a long prompt after a short result stays a message, and a result of unknown size takes the growth', async () => {
  const after = (resultChars) => [
    { write: 10_000, calls: [['Bash', resultChars]] },
    { read: 10_000, write: 8000 },
  ];
  expect(await tokensOf(after(200))).toMatchObject({ results: 100, messages: 7900 });
  expect(await tokensOf(after(null))).toMatchObject({ results: 8000 });
});

test('a compaction costs its summary and the new context, and an unrecorded summary is unknown', async () => {
  const only = await storeThread(service, [
    { write: 150_000 },
    { read: 150_000, output: 1000, purpose: 'compaction' },
    { read: 10_000, write: 5000, compacted: { preTokens: 151_000 } },
    { read: 15_000, write: 155_000, after: 900 },
    { read: 10_000, write: 5000, compacted: {} },
    { read: 10_000, write: 5000, compacted: { trigger: 'manual' } },
  ]);
  const { rows, costUsd, withoutSummary } = await service.costedCompactions(only);
  expect(rows.slice(1)).toMatchObject([
    { promptBefore: 170_000, promptAfter: 15_000, summaryCostUsd: null, costUsd: 0.024 },
    { promptBefore: 150_000, summaryCostUsd: 0.05, rebuildCostUsd: 0.024, costUsd: 0.074 },
  ]);
  expect([costUsd, withoutSummary]).toEqual([0.122, 2]);
  expect((await service.compactionPoints(only)).rows).toMatchObject([
    { model: OPUS, compactions: 2, lowestTokens: 151_000, highestTokens: 170_000, windowTokens: null },
  ]);
});

test('each bar of the peaks lists its threads', async () => {
  for (const [index, write] of [1000, 24_999, 25_000, 120_000, 1_500_000].entries()) {
    await service.ingest(batchOf(threadFacts([{ write: 10 }, { write }], 'peaks', `a${index}`)));
  }
  const only = { tz: 'UTC', filters: { session: ['peaks'] } };
  const peaks = await service.contextPeaks(only);
  expect(peaks).toMatchObject({ threads: 5, medianTokens: 25_000, p90Tokens: 1_500_000 });
  expect(peaks.rows.map(({ threads }) => threads)).toEqual([2, 1, 0, 1, 0, 0, 0, 0, 0, 0, 1]);
  for (const bar of peaks.rows) expect((await service.context(only, { limit: 1 }, bar)).total).toBe(bar.threads);
});

test.each(['x', '5', '-5', '9-3', '1e3-'])('%s is refused as a range of peaks', (peak) => {
  expect(() => parsePeakRange(new URLSearchParams({ peak }))).toThrow('is not a range of tokens');
});
