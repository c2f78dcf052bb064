// The real client's files, against the ledger of the API that it talked to.
import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { scanRoots } from '@/collectors/runtime/scan';
import { fixture } from './support/samples';
import { query, testService } from './support/service';

const { service, load, totals, by, empty } = await testService();
beforeEach(empty);

const ledger = JSON.parse(fs.readFileSync(fixture('ledger.json'), 'utf8'));
const onlySession = async () => service.session((await service.sessions(query())).rows[0].session);
const outline = (nodes) =>
  nodes.map(({ agent, children }) => (children.length > 0 ? { [agent]: outline(children) } : agent));

test.each(Object.keys(ledger))('%s has the tokens of the ledger and the dollars of the client', async (name) => {
  const { costUsd, ...counts } = ledger[name];
  await load(fixture(name));
  expect(await totals()).toMatchObject(counts);
  if (costUsd) expect((await totals()).costUsd).toBeCloseTo(costUsd, 7);
  expect((await service.sources('skipped')).reasons).toEqual([]);
});

test.each([
  ['resume', { '750e3cc9': 6, b2536357: 2 }],
  ['resume-2.1.150', { '2c55ba2f': 6, c323f755: 2 }],
  ['interactive', { '749a40c4': 6, '664b5c57': 1, '1b1afdcb': 1 }],
])('the copies in %s go to their original, whichever file comes first', async (name, expected) => {
  const files = scanRoots([fixture(name)]).files.map((file) => file.path);
  for (const order of [files, files.toReversed()]) {
    await empty();
    for (const file of order) await load(file);
    expect(Object.fromEntries((await by('session')).map((row) => [row.session.slice(0, 8), row.requests]))).toEqual(
      expected,
    );
  }
});

test('each tool outcome is told apart, and leads to its session', async () => {
  await load(fixture('basic'), fixture('fast-mode'));
  const [{ session }] = (await service.sessions(query(), undefined, { tool: 'Bash', outcome: 'blocked' })).rows;
  expect((await service.tools(query(`session=${session}`))).totals).toEqual({
    calls: 19,
    outcomes: {
      ok: 11,
      failed: 4,
      unknownTool: 1,
      invalidInput: 1,
      blocked: 1,
      denied: 1,
      interrupted: 0,
      noResult: 0,
    },
  });
  expect((await service.sessions(query(), undefined, { tool: 'Read', outcome: 'blocked' })).total).toBe(0);
});

test('components show as loaded against used', async () => {
  await load(fixture('basic'));
  const { rows } = await service.components(query());
  const find = (kind, name) => rows.find((row) => row.kind === kind && row.name === name);
  expect(find('skill', 'changelog')).toMatchObject({ sessionsLoaded: 1, sessionsUsed: 1, uses: 2, builtIn: false });
  expect(find('skill', 'legacy-deploy')).toMatchObject({ sessionsLoaded: 1, sessionsUsed: 0, promptChars: 58 });
  expect(find('agent', 'Explore')).toMatchObject({ sessionsUsed: 0, builtIn: true });
  expect(find('mcp-server', 'inventory')).toMatchObject({ sessionsLoaded: 1, sessionsUsed: 1 });
  expect(find('mcp-server', 'pricing')).toMatchObject({ sessionsLoaded: 1, sessionsUsed: 0 });
  expect(find('rule', 'shop/.claude/rules/source.md')).toMatchObject({ sessionsLoaded: 1, sessionsUsed: null });
  expect(find('hook', 'PreToolUse:Bash')).toMatchObject({ sessionsLoaded: null, uses: 1 });
  expect(find('command', 'changelog')).toBeUndefined();

  const sessionsWith = async (name, loaded) =>
    (await service.sessions(query(), undefined, { component: { kind: 'skill', name, loaded } })).total;
  expect([
    await sessionsWith('changelog'),
    await sessionsWith('legacy-deploy'),
    await sessionsWith('legacy-deploy', true),
  ]).toEqual([1, 0, 1]);
});

test("compactions have their thread, their own request, and no part in the thread's peak", async () => {
  await load(fixture('compaction'));
  expect(await service.compactions(query(), { limit: 1 })).toMatchObject({
    total: 4,
    automatic: 3,
    rows: [{ agent: 'reviewer', preTokens: 985_423, postTokens: 651 }],
  });
  expect(await by('agent', 'purpose=compaction')).toMatchObject([
    { agent: 'main', requests: 3 },
    { agent: 'reviewer', requests: 1 },
  ]);
  const [main] = (await service.context(query('agent=main'))).rows;
  expect(main).toMatchObject({ peakTokens: 171_047, windowTokens: 200_000, compactions: 3 });
  const [{ points, compactions }] = await service.occupancy([main.thread]);
  expect(points).toHaveLength(12);
  expect(compactions.map(({ trigger }) => trigger)).toEqual(['auto', 'manual', 'auto']);
});

test("a session's tree nests its subagents and adds up to the session", async () => {
  await load(fixture('subagents'));
  const session = await onlySession();
  const [{ main }] = outline(session.tree);
  expect(main).toHaveLength(5);
  expect(main).toEqual(expect.arrayContaining(['reviewer', 'Explore', { planner: ['reviewer'] }]));
  expect(session.tree[0].inclusiveCostUsd).toBeCloseTo(session.costUsd, 9);
  expect(session.reportedCostUsd).toBeCloseTo(session.costUsd, 7);
  expect((await service.agents(query('agent=reviewer'))).rows).toMatchObject([
    { runs: 4, requests: 9, models: [{ model: 'claude-haiku-5-5', requests: 9 }] },
  ]);
});

test('subagents are named without their meta files too', async () => {
  const files = scanRoots([fixture('subagents')]).files.map((file) => file.path);
  await load(...files.filter((file) => path.extname(file) === '.jsonl'));
  expect((await by('agent')).map(({ agent }) => agent).sort()).toEqual(['Explore', 'main', 'planner', 'reviewer']);
});

test('a teammate in its own terminal has its name, and is linked to its lead', async () => {
  await load(fixture('teams-split-pane'));
  expect(await onlySession()).toMatchObject({ tree: [{ agent: 'main' }], teamSessions: [{ agent: 'bob' }] });
});

test('retried and final API errors are counted, and cost nothing', async () => {
  await load(fixture('errors'));
  expect(await onlySession()).toMatchObject({ requests: 5, lowerBoundRequests: 1, tree: [{ apiErrors: 6 }] });
});

test('pages of a list join up to the whole list', async () => {
  await load(fixture());
  for (const list of ['sessions', 'runs', 'context', 'compactions']) {
    const whole = await service[list](query());
    const pages = await Promise.all(
      [0, 4, 1000].map((offset) => service[list](query(), { limit: offset ? 900 : 4, offset })),
    );
    expect(pages.flatMap((page) => page.rows)).toEqual(whole.rows);
    expect(pages.map((page) => page.total)).toEqual([1, 2, 3].map(() => whole.rows.length));
  }
});
