import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { query, testService } from '../../support/service';
import { agent, batchFrom, chat, LONG_ID, recorded, span, TRACE, tool, truthOf, VARIANTS } from './support';

const { service, rows, by, totals, empty } = await testService();
beforeEach(empty);

/** Settles after each batch, so that events move as far as the aliases so far allow. */
async function send(...batches) {
  for (const batch of batches) {
    await service.ingest(batchFrom(...batch));
    await service.settle();
  }
}
const oneByOne = (spans) => send(...spans.map((one) => [one]));
const tally = async (dimensions) =>
  Object.fromEntries(
    (await by(dimensions)).map((row) => [dimensions.replace(/\w+/g, (name) => row[name]), row.requests]),
  );

/** What the scripted API billed, less what the instrumentation does not report. */
function expected(variant) {
  const requests = truthOf(variant);
  const sums = {};
  for (const [index, { usage, stream, api, agent: role }] of requests.entries()) {
    // The second of an OpenAI run's two streams did not ask for usage.
    if (api === 'openai.chat' && stream && requests[index - 1].stream) continue;
    const name = role === 'child' ? 'checker' : stream ? 'streamer' : 'planner';
    const cached = (usage.prompt_tokens_details ?? usage.input_tokens_details)?.cached_tokens ?? 0;
    const cacheRead = variant === 'otel-openai' ? 0 : cached;
    const splitsWrites = !['ai-sdk-7', 'openllmetry-anthropic'].includes(variant);
    const counts = {
      requests: 1,
      inputTokens: (usage.prompt_tokens ?? usage.input_tokens) - cacheRead,
      cacheReadTokens: usage.cache_read_input_tokens ?? cacheRead,
      cacheWriteTokens: usage.cache_creation_input_tokens ?? 0,
      cacheWrite1hTokens: splitsWrites ? (usage.cache_creation?.ephemeral_1h_input_tokens ?? 0) : 0,
      outputTokens: usage.completion_tokens ?? usage.output_tokens,
      cacheUnknownRequests: variant === 'otel-openai' ? 1 : 0,
    };
    sums[name] ??= { model: requests[index].model, project: 'shop-agent', client: 'home-made', unpricedRequests: 0 };
    for (const [measure, count] of Object.entries(counts)) sums[name][measure] = (sums[name][measure] ?? 0) + count;
  }
  return sums;
}

describe.each(VARIANTS)('%s', (variant) => {
  const spans = recorded(variant);

  test('gives each agent what the API billed it, and each tool call once', async () => {
    await send(spans);
    const found = await by('agent,model,project,client');
    expect(found).toHaveLength(Object.keys(expected(variant)).length);
    expect(Object.fromEntries(found.map((row) => [row.agent, row]))).toMatchObject(expected(variant));

    const calls = truthOf(variant).filter((request) => request.tool_call).length;
    const runs = calls / 3;
    expect((await service.tools(query())).totals).toMatchObject({ calls, outcomes: { ok: 2 * runs, failed: runs } });
    expect((await service.runs(query())).total).toBe(2 * runs);
    const sessions = Object.keys(await tally('session'));
    if (variant.startsWith('ai-sdk-7')) expect(sessions).toEqual(Array(2).fill(expect.stringMatching(/^\w{32}$/)));
    else expect(sessions).toEqual(['conv-1']);
  });

  test('gives the same rows in any order, batching and repetition', async () => {
    const tables = ['requests', 'tool_calls', 'threads', 'sessions', 'aliases', 'usage_slots', 'tool_slots'];
    const stored = async () => {
      const all = [];
      for (const table of tables) all.push(await rows(`select t::text from harnessmeter.${table} t order by 1`));
      return all;
    };
    await send(spans);
    const whole = await stored();
    const shuffled = fc.shuffledSubarray([...spans, ...spans], { minLength: 2 * spans.length });
    const anyOrder = fc.asyncProperty(shuffled, fc.integer({ min: 2, max: 9 }), async (order, size) => {
      await empty();
      for (let start = 0; start < order.length; start += size) await send(order.slice(start, start + size));
      expect(await stored()).toEqual(whole);
    });
    await fc.assert(anyOrder, { numRuns: 2, endOnFailure: true });
  });
});

test('a request finds its agent through spans that are not about agents', async () => {
  await oneByOne([
    span('1<2', chat()),
    span('2<3', {}),
    span('3<4', agent('planner')),
    span('5<4', chat()),
    span('4', {}),
  ]);
  expect(await tally('session,agent')).toEqual({ [`${TRACE},planner`]: 1, [`${TRACE},main`]: 1 });
});

test.each([{}, { 'gen_ai.conversation.id': 'talk' }])('nested agents form a tree in any order (%j)', async (talk) => {
  const spans = [
    ...['1<a', '2<b', '3<c'].map((path) => span(path, chat())),
    span('c<b', agent('critic', talk)),
    span('b<4', agent('checker', talk)),
    span('4<a', tool('delegate')),
    span('a', agent('planner', talk)),
  ];
  for (const order of [spans, spans.toReversed()]) {
    await empty();
    await oneByOne(order);
    const { tree } = await service.session(talk['gen_ai.conversation.id'] ?? TRACE);
    expect(tree).toMatchObject([
      { agent: 'planner', children: [{ agent: 'checker', children: [{ agent: 'critic' }] }] },
    ]);
  }
});

test('a trace that is not about agents leaves nothing behind', async () => {
  await send([span('1<2', { 'http.route': '/' }), span('2', {})]);
  expect(
    await rows('select session from harnessmeter.aliases union select session from harnessmeter.sessions'),
  ).toEqual([]);
});

test('two runs of one agent are two threads, and an agent without a name is part of its caller', async () => {
  const unnamed = { 'gen_ai.operation.name': 'invoke_agent' };
  await oneByOne([span('1<2', chat()), span('2<3', unnamed), span('3', agent('planner'))]);
  await oneByOne([span('4<5', chat()), span('5<3', agent('planner'))]);
  expect((await service.agents(query())).rows).toMatchObject([{ agent: 'planner', runs: 2, requests: 2 }]);
});

test('requests outside any agent go to the conversation that they name', async () => {
  await oneByOne([span('1<2', chat({ 'gen_ai.conversation.id': 'talk' })), span('2', {})]);
  expect(await tally('session,agent,project')).toEqual({ 'talk,main,shop': 1 });
});

test('a run is named while its span is open, if its requests name it', async () => {
  await send([span('1<2', chat({ 'gen_ai.agent.name': 'planner' }))]);
  expect(await tally('agent')).toEqual({ planner: 1 });
});

test('what lies below a request without counts still finds its agent', async () => {
  await oneByOne([
    span('1<2', tool('lookup')),
    span('2<3', { 'gen_ai.operation.name': 'chat' }),
    span('3', agent('planner')),
  ]);
  expect((await service.tools(query('agent=planner'))).totals.calls).toBe(1);
  expect((await totals()).requests).toBe(0);
});

test('calls with equal counts all count, each once, when two instrumentations wrap them', async () => {
  const wrapper = {
    'openinference.span.kind': 'LLM',
    'llm.model_name': 'gpt-5.5',
    'llm.token_count.prompt': 100,
    'llm.token_count.completion': 10,
  };
  const calls = [1, 2, 3].map((n) => [
    span(`a${n}<f`, wrapper),
    span(`b${n}<a${n}`, chat({ 'gen_ai.response.id': LONG_ID + n })),
  ]);
  await oneByOne([...calls.flat(), span('f', agent('classifier'))]);
  expect(await tally('agent')).toEqual({ classifier: 3 });

  await empty();
  await send(calls.map(([outer]) => outer));
  expect((await totals()).requests).toBe(3);
});
