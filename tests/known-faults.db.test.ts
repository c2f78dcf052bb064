// Faults that users reported in similar tools, each from files on disk to the answer.
import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { withCacheRates } from '@/lib/core/rates';
import { fixture } from './support/samples';
import { query, testService } from './support/service';
import {
  attachment,
  history,
  jsonLines,
  line,
  prompt,
  reply,
  SESSION,
  toolResult,
  toolUse,
} from './support/transcripts';

const { service, load, totals, by, empty } = await testService();
beforeEach(empty);

const loadLines = (...records) => load(history({ 'a.jsonl': records }));
const partial = (output_tokens, more = {}) => ({ usage: { output_tokens }, message: { stop_reason: null }, ...more });
const MILLION = 1_000_000;

describe('counting', () => {
  test.each([[[1, 500]], [[500, 1]]])(
    'a reply in several lines keeps its fullest count: %j, imported apart',
    async (order) => {
      for (const output of order) await loadLines(reply('r1', partial(output)));
      expect(await totals()).toMatchObject({ requests: 1, inputTokens: 10, outputTokens: 500 });
    },
  );

  test('history repeated in a fork counts once, for the session that started first', async () => {
    const copied = [prompt('go'), toolUse('t1', 'Read'), toolResult('t1')];
    const forkStart = line('queue-operation', { sessionId: 'a-fork', timestamp: '2026-12-16T00:00:00Z' });
    const fork = [
      forkStart,
      ...[...copied, reply('r2')].map((record) => ({ ...record, sessionId: 'a-fork', gitBranch: 'b' })),
    ];
    await loadLines(...fork);
    expect(await by('session')).toMatchObject([{ session: 'a-fork', requests: 2 }]);

    await loadLines(...copied);
    expect(await by('session,branch')).toMatchObject([
      { session: 'a-fork', branch: 'b', requests: 1 },
      { session: SESSION, branch: 'main', requests: 1 },
    ]);
    expect((await service.tools(query(`session=${SESSION}`))).totals).toMatchObject({ calls: 1, outcomes: { ok: 1 } });
    expect((await service.tools(query('session=a-fork'))).totals.calls).toBe(0);
  });

  test("a side question's replay of the conversation is not counted, even under new request ids", async () => {
    const aside = { agentId: 'aside_question-1', isSidechain: true };
    const question = prompt('<system-reminder>This is a side question from the user.', aside);
    const replay = reply('new-id', { ...aside, message: { id: 'msg_r1' } });
    await load(history({ 'a.jsonl': [reply('r1')], 'b.jsonl': [replay, question, reply('r2', aside)] }));
    expect(await by('purpose,agent')).toMatchObject([
      { purpose: 'side', agent: 'main', requests: 1 },
      { purpose: 'turn', agent: 'main', requests: 1 },
    ]);
  });

  test('without request ids, lines of one reply merge, and replies that reuse a message id do not', async () => {
    const unnamed = (input_tokens, output_tokens) => reply(undefined, { usage: { input_tokens, output_tokens } });
    const lines = [
      ...[prompt('one'), unnamed(0, 0), unnamed(10, 1), toolResult('t1'), unnamed(10, 5)],
      ...[toolResult('t2'), unnamed(30, 7), prompt('two'), unnamed(30, 7)],
    ];
    await load(history({ 'a.jsonl': lines, 'copy.jsonl': lines }));
    expect(await totals()).toMatchObject({ requests: 3, inputTokens: 70, outputTokens: 19 });
  });

  test('a request whose final usage was never written is a lower bound until a fuller record comes', async () => {
    await loadLines(reply('r1', partial(3)), reply('r2'));
    expect(await totals()).toMatchObject({ lowerBoundRequests: 1, outputTokens: 23 });
    await loadLines(reply('r1', { usage: { output_tokens: 400 } }));
    expect(await totals()).toMatchObject({ lowerBoundRequests: 0, outputTokens: 420 });
  });

  test('subagents are found at any depth and named by their meta file; journals are left alone', async () => {
    const deep = `p/${SESSION}/subagents/workflows/wf_1`;
    await load(
      history({
        [`${deep}/agent-a1.jsonl`]: [reply('r1', { agentId: 'a1', attributionAgent: 'general-purpose' })],
        [`${deep}/agent-a1.meta.json`]: [{ agentType: 'reviewer' }],
        [`${deep}/journal.jsonl`]: [reply('r2')],
      }),
    );
    expect(await by('agent')).toMatchObject([{ agent: 'reviewer', requests: 1 }]);
    expect((await service.sources('all')).totals).toMatchObject({ files: 2, skippedLines: 0 });
  });

  test("an advisor's tokens count under its own model, and ordinary iterations are not recounted", async () => {
    const iterations = [
      { type: 'message', input_tokens: 400, output_tokens: 80 },
      { type: 'advisor_message', model: 'claude-fable-5-2', input_tokens: 800, output_tokens: 1600 },
      { type: 'message', input_tokens: 1300, output_tokens: 420 },
    ];
    const advised = () => reply('r1', { usage: { input_tokens: 1700, output_tokens: 500, iterations } });
    await loadLines(advised(), advised());
    expect(await by('model,purpose')).toMatchObject([
      { model: 'claude-fable-5-2', purpose: 'advisor', requests: 1, inputTokens: 800, costUsd: 0.0704 },
      { model: 'claude-opus-5-6', purpose: 'turn', requests: 1, inputTokens: 1700, outputTokens: 500 },
    ]);
    expect((await service.context(query())).rows).toMatchObject([{ peakTokens: 1300 }]);
  });

  test("a subagent's requests inside its parent's progress lines count once, with or without its file", async () => {
    const own = reply('r-sub', { agentId: 'a1', isSidechain: true });
    const { type, message, requestId, uuid, timestamp } = own;
    const data = { type: 'agent_progress', agentId: 'a1', message: { type, message, requestId, uuid, timestamp } };
    await loadLines(
      toolUse('t1', 'Task', { subagent_type: 'Explore' }),
      line('progress', { parentToolUseID: 't1', data }),
    );
    const expected = [
      { agent: 'Explore', requests: 1 },
      { agent: 'main', requests: 1 },
    ];
    expect(await by('agent')).toMatchObject(expected);
    await loadLines(own);
    expect(await by('agent')).toMatchObject(expected);
  });

  test('reasoning is a part of output, and cached tokens are no part of input', async () => {
    const usage = {
      cache_read_input_tokens: 70,
      cache_creation_input_tokens: 20,
      output_tokens_details: { thinking_tokens: 15 },
    };
    await loadLines(reply('r1', { usage }));
    expect(await totals()).toMatchObject({ inputTokens: 10, outputTokens: 20, reasoningTokens: 15, cacheHitRate: 0.7 });
  });

  test('a gateway that reports no cache counts is left out of the hit rate', async () => {
    await loadLines(reply('r1', { message: { usage: { input_tokens: 5000, output_tokens: 1 } } }));
    expect(await totals()).toMatchObject({ cacheUnknownRequests: 1, cacheHitRate: null });
    await loadLines(reply('r2', { usage: { cache_read_input_tokens: 90 } }));
    expect(await totals()).toMatchObject({ inputTokens: 5010, cacheHitRate: 0.9 });
  });

  test('every report sums the same rows', async () => {
    await load(fixture());
    const whole = await totals();
    for (const dimensions of ['day', 'week', 'month', 'session,agent', 'model,purpose,branch,project,person,client']) {
      const rows = await by(dimensions, 'tz=Pacific/Chatham');
      expect(rows.reduce((sum, row) => sum + row.outputTokens, 0)).toBe(whole.outputTokens);
      expect(rows.reduce((sum, row) => sum + row.costUsd, 0)).toBeCloseTo(whole.costUsd, 9);
    }
  });
});

describe('pricing', () => {
  const only = (usage) => ({ usage: { input_tokens: 0, output_tokens: 0, ...usage } });

  test('one-hour cache writes cost twice the input rate, five-minute ones 1.25 times', async () => {
    const cache_creation = { ephemeral_1h_input_tokens: 750_000, ephemeral_5m_input_tokens: 250_000 };
    await loadLines(reply('r1', only({ cache_creation_input_tokens: MILLION, cache_creation })));
    expect(await totals()).toMatchObject({ cacheWrite1hTokens: 750_000, costUsd: 0.75 * 8 + 0.25 * 5 });
  });

  test('a model without a price shows as unpriced, with its tokens, until a rate arrives', async () => {
    await loadLines(reply('r1', { ...only({ input_tokens: MILLION }), message: { model: 'homegrown' } }));
    expect(await totals()).toMatchObject({ unpricedRequests: 1, inputTokens: MILLION });
    expect((await service.prices()).models).toMatchObject([{ model: 'homegrown', rates: null }]);
    await service.setPrices({
      rates: [{ model: 'homegrown', ...withCacheRates({ input: 7, output: 1 }) }],
      discounts: [],
    });
    expect(await totals()).toMatchObject({ unpricedRequests: 0, costUsd: 7 });
  });

  test('a request is priced at its own date, in the step that its whole prompt reaches', async () => {
    const long = {
      ...only({ input_tokens: 1000, cache_read_input_tokens: 200_000 }),
      message: { model: 'claude-sonnet-4-6' },
    };
    await loadLines(
      reply('r1', { ...long, timestamp: '2026-03-12T23:59:59Z' }),
      reply('r2', { ...long, timestamp: '2026-03-13T00:00:00Z' }),
    );
    expect((await by('day')).map((row) => row.costUsd)).toEqual([0.126, 0.063]);
  });

  test('fast mode is priced per request', async () => {
    const at = (speed) => reply(speed, only({ output_tokens: MILLION, speed }));
    await loadLines(at('fast'), at('standard'));
    expect((await totals()).costUsd).toBe(40 + 20);
  });
});

describe('time, retention and scale', () => {
  const loadAt = (...times) => loadLines(...times.map((timestamp) => reply(timestamp, { timestamp })));
  const counts = async (unit, text) =>
    Object.fromEntries((await by(unit, text)).map((row) => [row[unit], row.requests]));

  test('days are cut at local midnight, also at half-hour and quarter-hour offsets', async () => {
    await loadAt('2026-12-14T18:14:59.999Z', '2026-12-14T18:15:00Z', '2026-12-14T18:30:00Z');
    expect(await counts('day', 'tz=UTC')).toEqual({ '2026-12-14': 3 });
    expect(await counts('day', 'tz=Asia/Kolkata')).toEqual({ '2026-12-14': 2, '2026-12-15': 1 });
    expect(await counts('day', 'tz=Asia/Kathmandu')).toEqual({ '2026-12-14': 1, '2026-12-15': 2 });
  });

  test('a day of 25 hours holds them all, in a breakdown, a period and a filter', async () => {
    await loadAt('2026-11-01T03:59:59Z', '2026-11-01T04:00:00Z', '2026-11-01T05:30:00Z', '2026-11-01T06:30:00Z');
    await loadAt('2026-11-02T04:59:59Z', '2026-11-02T05:00:00Z');
    const tz = 'tz=America/New_York';
    expect(await counts('day', tz)).toEqual({ '2026-10-31': 1, '2026-11-01': 4, '2026-11-02': 1 });
    expect(await counts('week', tz)).toEqual({ '2026-W44': 5, '2026-W45': 1 });
    expect((await counts('hour', tz))['2026-11-01T01:00']).toBe(2);
    expect((await totals(`${tz}&from=2026-11-01&to=2026-11-01`)).requests).toBe(4);
    expect((await totals(`${tz}&day=2026-11-01`)).requests).toBe(4);
    expect((await totals(`${tz}&hour=2026-11-01T01:00`)).requests).toBe(2);
  });

  test('a transcript that the client deletes stays in the totals', async () => {
    const folder = history({ 'a.jsonl': [reply('r1')] });
    await load(folder);
    fs.rmSync(path.join(folder, 'a.jsonl'));
    await load(folder);
    expect((await totals()).requests).toBe(1);
    expect((await service.sources('all')).rows).toMatchObject([{ deleted: true, problem: null, lines: 1 }]);
  });

  test('a file larger than any JavaScript string is read, and the line that is too long is shown', async () => {
    const file = path.join(history({ 'a.jsonl': [reply('r1')] }), 'a.jsonl');
    fs.truncateSync(file, 600 * 2 ** 20);
    fs.appendFileSync(file, `\n${jsonLines([reply('r2')])}`);
    await load(file);
    expect((await totals()).requests).toBe(2);
    expect((await service.sources('skipped')).reasons).toEqual([{ reason: 'a line over 128 MiB', files: 1, lines: 1 }]);
  });

  test('NULs, lone surrogates and bad rows block nothing', async () => {
    const bad = reply('r3', { usage: { output_tokens: -5 } });
    await loadLines(reply('r\0 1', { gitBranch: 'a\0b\ud800' }), toolResult('t', { content: '\0' }), bad, reply('r2'));
    expect(await by('branch')).toMatchObject([{ branch: 'a\uFFFDb\uFFFD' }, { branch: 'main' }]);
    expect((await service.sources('skipped')).totals.skippedLines).toBe(1);
  });

  test('two machines with overlapping history add up to its union', async () => {
    await load(history({ 'a.jsonl': [reply('r1'), reply('r2')] }));
    await load(history({ 'a.jsonl': [reply('r2'), reply('r3')] }));
    expect((await totals()).requests).toBe(3);
  });
});

describe('advice', () => {
  test('a window is reported or unknown, never assumed', async () => {
    const big = { usage: { cache_read_input_tokens: 500_000 }, message: { model: 'claude-sonnet-4-5' } };
    await loadLines(reply('r1', big));
    expect((await service.context(query())).rows).toMatchObject([
      { peakTokens: 500_010, windowTokens: null, modelLimitTokens: null },
    ]);
    await loadLines(attachment({ type: 'model', identity: { modelId: 'claude-sonnet-4-5[1m]' } }));
    expect((await service.context(query())).rows).toMatchObject([{ windowTokens: 1_000_000 }]);
  });

  test('a model that runs with either of two windows gets no limit until its prompt settles which', async () => {
    const turn = (id, cache_read_input_tokens) =>
      reply(id, { usage: { cache_read_input_tokens }, message: { model: 'claude-sonnet-4-6' } });
    await loadLines(turn('r1', 165_000));
    expect((await service.context(query())).rows).toMatchObject([{ modelLimitTokens: null }]);
    await loadLines(turn('r2', 250_000));
    expect((await service.context(query())).rows).toMatchObject([{ modelLimitTokens: 1_000_000 }]);
  });

  test("an agent that the model made up is no component, and a built-in one is not the user's", async () => {
    const spawn = (id, subagent_type, is_error) => [
      toolUse(id, 'Agent', { subagent_type }),
      toolResult(id, { is_error }),
    ];
    await loadLines(...spawn('t1', 'made-up', true), ...spawn('t2', 'Explore', true), ...spawn('t3', 'Explore', false));
    expect((await service.components(query())).rows).toMatchObject([{ name: 'Explore', builtIn: true, uses: 2 }]);
  });

  test('missing evidence is not shown as non-use', async () => {
    const files = [{ path: '/home/dev/shop/CLAUDE.md', content: 'rules' }];
    await loadLines(attachment({ type: 'instructions', files }), toolUse('t1', 'mcp__db__query'));
    await loadLines(reply('r2', { sessionId: 'old-client' }));
    expect(await service.components(query())).toMatchObject({
      sessions: 2,
      sessionsWithListings: 1,
      rows: [
        { kind: 'mcp-server', name: 'db', sessionsLoaded: null, sessionsUsed: 1 },
        { kind: 'mcp-tool', name: 'mcp__db__query', sessionsLoaded: null, sessionsUsed: 1 },
        { kind: 'instructions', name: 'shop/CLAUDE.md', sessionsLoaded: 1, sessionsUsed: null },
      ],
    });
  });
});

describe('gateways and clouds', () => {
  const unnamed = (id, more = {}) => reply(undefined, { message: { id }, ...more });

  test('calls whose ids are numbered within each reply stay apart, each with its own result', async () => {
    const call = (request, name, is_error, more = {}) => [
      { ...toolUse('call_0', name, {}, more), requestId: request },
      toolResult('call_0', { is_error }, more),
    ];
    await loadLines(...call('r1', 'Bash', false), ...call('r2', 'Edit', true));
    await loadLines(...call('r3', 'Bash', false, { sessionId: 'other' }));
    expect((await service.tools(query())).rows).toMatchObject([
      { tool: 'Bash', calls: 2, outcomes: { ok: 2 } },
      { tool: 'Edit', calls: 1, outcomes: { failed: 1 } },
    ]);
  });

  test("Bedrock's message id is key enough, whichever of a reply's lines a copy holds", async () => {
    const lines = [unnamed('msg_bdrk_01AbCdEfGhIjKlMnOpQrStUv'), unnamed('msg_bdrk_01AbCdEfGhIjKlMnOpQrStUv')];
    await load(history({ 'a.jsonl': lines, 'b.jsonl': lines.slice(1) }));
    expect((await totals()).requests).toBe(1);
  });

  test('a line that is written again later belongs to its first reply', async () => {
    const [first, second] = [unnamed('m1'), unnamed('m1')];
    await loadLines(first, second, prompt('next'), unnamed('m2'), second);
    expect((await totals()).requests).toBe(2);
  });

  test('an attempt that was declined in mid-output is billed at its own model, and one without output is not', async () => {
    const fellBack = (id, output_tokens) => {
      const declined = { type: 'message', model: 'claude-fable-5', input_tokens: 1000, output_tokens };
      const answered = { type: 'fallback_message', model: 'claude-opus-5-6', input_tokens: 10, output_tokens: 20 };
      return reply(id, { usage: { iterations: [declined, answered] } });
    };
    await loadLines(fellBack('r1', 5000), fellBack('r2', 0));
    expect(await by('model')).toMatchObject([
      { model: 'claude-fable-5', requests: 1, costUsd: 0.26 },
      { model: 'claude-opus-5-6', requests: 2 },
    ]);
  });

  test("a discount for a model covers its dated and its provider's ids", async () => {
    const haiku = (model) => reply(model, { usage: { input_tokens: MILLION, output_tokens: 0 }, message: { model } });
    await loadLines(haiku('claude-haiku-4-5-20251001'), haiku('global.anthropic.claude-haiku-4-5-20251001-v1:0'));
    await service.setPrices({ rates: [], discounts: [{ model: 'claude-haiku-4-5', percent: 50 }] });
    expect((await totals()).costUsd).toBe(1);
  });
});

test("a window that was reported for another model is not the peak's", async () => {
  const large = reply('r1', { requestedModel: 'claude-sonnet-4-6[1m]', message: { model: 'claude-sonnet-4-6' } });
  await loadLines(large, reply('r2', { usage: { input_tokens: 190_000 }, message: { model: 'claude-haiku-4-5' } }));
  expect((await service.context(query())).rows).toMatchObject([{ windowTokens: null, modelLimitTokens: 200_000 }]);
});
