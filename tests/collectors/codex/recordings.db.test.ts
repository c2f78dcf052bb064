import path from 'node:path';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { files } from '@/collectors/codex/format';
import { historyRoots } from '@/collectors/runtime/scan';
import { recordsIn } from '../../support/json-lines';
import { deliverHooks, deliverOtlp, newDelivery } from '../../support/live';
import { testService } from '../../support/service';
import { history } from '../../support/transcripts';
import { call, deliverLogs, idAt, meta, output, recorded, spawnedBy, tokenCount, turn, usageLog } from './support';

let db: Awaited<ReturnType<typeof testService>>;
beforeAll(async () => {
  db = await testService();
});
beforeEach(() => db.empty());

const channels = {
  files: (version) => db.load(recorded(version, 'sessions')),
  otlp: (version) => db.service.ingest(deliverOtlp(newDelivery(), recorded(version, 'otlp')).toBatch()),
  hooks: (version) =>
    db.service.ingest(deliverHooks(newDelivery(), 'codex', recordsIn(recorded(version, 'hooks.jsonl'))).toBatch()),
};

async function deliver(version: string, order: string) {
  for (const channel of order.split(' ')) await channels[channel](version);
  // A read brings the rollups up to date.
  await db.totals();
}

const tally = async (table: string, key: string, amount = 'count(*)') => {
  const rows = await db.rows(`select ${key} as key, (${amount})::int as n from harnessmeter.${table} group by 1`);
  return Object.fromEntries(rows.map(({ key, n }) => [key, n]));
};
const requestsBy = async (dimension: string) =>
  Object.fromEntries((await db.by(dimension)).map((row) => [row[dimension], row.requests]));

const NEW_ORDERS = ['files', 'otlp', 'hooks', 'hooks otlp', 'otlp hooks files otlp', 'files hooks otlp'];
const OLD_ORDERS = ['files', 'otlp', 'otlp files', 'files otlp'];

test.each([...NEW_ORDERS.map((order) => ['0.177.4', order]), ...OLD_ORDERS.map((order) => ['0.130.0', order])])(
  "%s through %s has exactly the API's requests",
  async (version, order) => {
    await deliver(version, order);
    const billed = recordsIn(recorded(version, 'ledger.jsonl')).filter(
      ({ usage, purpose }) => usage && !purpose.startsWith('prewarm'),
    );
    const stored = await db.rows(`select coalesce(nullif(thread, ''), session) as thread, purpose, model, tier,
      json_build_object('input', input + cache_read + cache_write, 'cached', cache_read, 'written', cache_write,
        'output', output, 'reasoning', reasoning) as usage from harnessmeter.requests order by output`);
    // Telemetry does not know a request's purpose, nor hooks its tier.
    const known = { ...(order === 'otlp' && { purpose: 'turn' }), ...(order === 'hooks' && { tier: null }) };
    expect(stored).toEqual(billed.map((request) => ({ ...request, ...known })));
    expect(await db.by('session')).toHaveLength(version === '0.130.0' ? 2 : 4);
    expect(await requestsBy('client')).toEqual({ codex: billed.length });
  },
);

describe('0.177.4', () => {
  test.each(NEW_ORDERS.filter((order) => order !== 'hooks'))('tool outcomes through %s', async (order) => {
    await deliver('0.177.4', order);
    expect(await tally('tool_slots', `tool || ' ' || outcome`, 'sum(calls)')).toEqual({
      ...{ 'exec_command ok': 7, 'exec_command failed': 2, 'exec_command invalidInput': 1 },
      ...{ 'exec ok': 4, 'exec unknownTool': 1, 'read_file unknownTool': 1, 'apply_patch ok': 1 },
      ...{ 'mcp__stock__lookup ok': 2, 'mcp__stock__lookup failed': 1, 'spawn_agent ok': 1, 'wait_agent ok': 1 },
    });
    expect(await tally('component_uses', 'name')).toEqual({ stock: 3, mcp__stock__lookup: 3 });
  });

  test.each(['files hooks otlp', 'otlp hooks files'])('%s each add what they know', async (order) => {
    await deliver('0.177.4', order);
    expect(await requestsBy('agent')).toEqual({ main: 22, reviewer: 2 });
    expect(await requestsBy('project')).toEqual({ shop: 24 });
    expect(await requestsBy('branch')).toEqual({ main: 24 });
    expect(await tally('threads where window_tokens > 0', 'window_tokens')).toEqual({ 258400: 3, 475000: 2 });
    expect(
      await db.rows(
        'select trigger, pre_tokens, post_tokens, duration_ms from harnessmeter.matched_compactions order by at',
      ),
    ).toEqual([
      { trigger: 'auto', pre_tokens: 121533, post_tokens: 6476, duration_ms: 84 },
      { trigger: 'auto', pre_tokens: 132551, post_tokens: 13064, duration_ms: 74 },
    ]);
  });

  test('telemetry has the failed request and the broken stream', async () => {
    await deliver('0.177.4', 'otlp otlp');
    expect(await tally('signals', 'code')).toEqual({ 500: 1, stream_disconnected: 1 });
  });
});

test.each(OLD_ORDERS)('0.130.0 through %s counts copied tool calls once, and names the subagent', async (order) => {
  await deliver('0.130.0', order);
  expect(await tally('tool_slots', 'outcome', 'sum(calls)')).toEqual({ ok: 6, failed: 1 });
  expect(await requestsBy('agent')).toEqual({ main: 11, default: 2 });
  expect(await tally('matched_compactions', 'post_tokens')).toEqual(order === 'otlp' ? {} : { 6833: 1 });
});

test.each([
  [0, 1, 2],
  [2, 1, 0],
  [1, 2, 0],
])("a subagent's subagent reaches the root, in the order %i %i %i", async (...order) => {
  const [root, child, grandchild] = [idAt(0), idAt(10), idAt(20)];
  const spawn = call('c', 'spawn_agent', { arguments: '{"agent_type":"explorer"}' });
  const childLines = [meta(child, spawnedBy(root)), ...turn(11), spawn, output('c', `{"agent_id":"${grandchild}"}`)];
  const steps = [
    () => db.load(history({ 'rollout-a.jsonl': childLines })),
    () =>
      db.load(history({ 'rollout-b.jsonl': [meta(grandchild, spawnedBy(child)), ...turn(21), tokenCount(100, 100)] })),
    () => db.service.ingest(deliverLogs([usageLog(grandchild, 100), usageLog(grandchild, 200)]).toBatch()),
  ];
  for (const step of order) await steps[step]().then(() => db.totals());
  expect(await db.by('session,agent')).toMatchObject([{ session: root, agent: 'explorer', requests: 2 }]);
});

test.each(['', '.codex', '.codex/sessions'])("importing '%s' of a user's home finds the history", async (folder) => {
  const home = history({
    '.codex/sessions/2026/12/15/rollout-a.jsonl': [meta(idAt(0)), ...turn(1), tokenCount(100, 100)],
    '.codex/archived_sessions/rollout-b.jsonl': [meta(idAt(5)), ...turn(6), tokenCount(100, 100)],
    '.codex/session_index.jsonl': [{ id: idAt(0), thread_name: 'A title' }],
    '.codex/history.jsonl': [{ session_id: idAt(0), text: 'A prompt' }],
  });
  const { checkpoints } = await db.load(...historyRoots(path.join(home, folder)));
  expect(checkpoints.filter(({ problem }) => problem)).toEqual([]);
  expect((await db.totals()).requests).toBe(folder.endsWith('sessions') ? 1 : 2);
});

test('CODEX_HOME replaces the default home, unless it is empty', () => {
  expect(files.defaultRoots({ CODEX_HOME: '/c' }, '/h')).toEqual(['/c/sessions', '/c/archived_sessions']);
  expect(files.defaultRoots({ CODEX_HOME: '' }, '/h')[0]).toBe('/h/.codex/sessions');
});
