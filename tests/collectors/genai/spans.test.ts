import fc from 'fast-check';
import { expect, test } from 'vitest';
import { homeMade } from '@/collectors/genai/client';
import { batchSchema } from '@/lib/core/batch';
import { newDelivery } from '../../support/live';
import {
  agent,
  batchFrom,
  chat,
  LONG_ID,
  operation,
  pairs,
  reasonsOf,
  recorded,
  span,
  tool,
  VARIANTS,
} from './support';

const FAILED = { status: { code: 2 } };
const requestsFrom = (attributes, options?) => batchFrom(span('1', attributes, options)).facts.requests;
const recordOf = (block) => block.scopeSpans[0].spans[0];
const aiSdk = (provider, more) => ({
  'ai.operationId': 'ai.streamText.doStream',
  'ai.model.provider': provider,
  'ai.usage.inputTokens': 100,
  'ai.usage.outputTokens': 10,
  'ai.usage.cachedInputTokens': 60,
  ...more,
});
const cacheRead = { 'gen_ai.usage.cache_read.input_tokens': 60 };
const metadata = (anthropic) => ({ 'ai.response.providerMetadata': JSON.stringify({ anthropic }) });

test.each([
  ['the conventions include the cache in the input', chat(cacheRead), 'app', { input: 40, cacheRead: 60 }],
  ['OpenLLMetry for JavaScript does not', chat(cacheRead), '@traceloop/instrumentation-anthropic', { input: 100 }],
  ['OpenLLMetry for Python does', chat(cacheRead), 'opentelemetry.instrumentation.anthropic', { input: 40 }],
  ['absent cache counts are unknown', chat(), 'app', { input: 100, cacheRead: null, cacheWrite: null }],
  [
    'reasoning is part of the output',
    chat({ 'gen_ai.usage.reasoning.output_tokens': 4 }),
    'app',
    { output: 10, reasoning: 4 },
  ],
  ['counts may be strings', chat({ 'gen_ai.usage.input_tokens': '7' }), 'app', { input: 7 }],
  ['the answering model wins', chat({ 'gen_ai.response.model': 'gpt-5.5-0601' }), 'app', { model: 'gpt-5.5-0601' }],
  ['the tier is kept', chat({ 'openai.response.service_tier': 'flex' }), 'app', { tier: 'flex' }],
  [
    "a Claude input smaller than its cache is Anthropic's own count",
    chat({ ...cacheRead, 'gen_ai.request.model': 'claude-haiku-4-5', 'gen_ai.usage.input_tokens': 5 }),
    'app',
    { input: 5, cacheRead: 60 },
  ],
  [
    'the oldest conventions have no operation',
    { 'gen_ai.request.model': 'gpt-4o', 'gen_ai.usage.prompt_tokens': 9, 'gen_ai.usage.completion_tokens': 2 },
    'app',
    { input: 9, output: 2 },
  ],
  [
    'embeddings are side requests',
    operation('embeddings', { 'gen_ai.usage.input_tokens': 9 }),
    'app',
    { purpose: 'side', final: true },
  ],
  ['AI SDK 5 includes the cache for OpenAI', aiSdk('openai.chat'), 'ai', { input: 40 }],
  [
    'AI SDK 5 leaves it out for Anthropic',
    aiSdk('anthropic.messages', metadata({ cacheCreationInputTokens: 5 })),
    'ai',
    { input: 100, cacheRead: 60, cacheWrite: 5 },
  ],
  [
    'AI SDK 6 includes it',
    aiSdk('anthropic.messages', { 'ai.usage.inputTokenDetails.noCacheTokens': 40 }),
    'ai',
    { input: 40 },
  ],
  [
    "a stream's first snapshot does not lower the output",
    aiSdk('anthropic.messages', metadata({ usage: { input_tokens: 100, output_tokens: 1 } })),
    'ai',
    { output: 10 },
  ],
  [
    'reasoning that the total shows to be apart is added',
    aiSdk('google.generative-ai', { 'ai.usage.reasoningTokens': 30, 'ai.usage.totalTokens': 140 }),
    'ai',
    { output: 40, reasoning: 30 },
  ],
])('%s', (_, attributes, scope, request) => {
  expect(requestsFrom(attributes, { scope })).toMatchObject([request]);
});

test("a compaction on Anthropic's server is a request of its own", () => {
  const compaction = { 'anthropic.usage.compaction.input_tokens': 900, 'anthropic.usage.compaction.output_tokens': 50 };
  expect(requestsFrom(chat({ ...compaction, 'gen_ai.response.id': LONG_ID }))).toMatchObject([
    { purpose: 'compaction', input: 900, output: 50 },
    { purpose: 'turn', id: LONG_ID, input: 100 },
  ]);
});

test.each([
  ['an agent', { ...chat(), ...agent('planner') }, 'app'],
  ['an OpenLLMetry workflow', { ...chat(), 'gen_ai.operation.name': '', 'traceloop.span.kind': 'workflow' }, 'app'],
  ['an OpenInference chain', { 'openinference.span.kind': 'CHAIN', 'llm.token_count.prompt': 5 }, 'app'],
  ["the AI SDK's span around embeddings", operation('embeddings'), 'gen_ai'],
])('%s is about agents, but no request', (_, attributes, scope) => {
  const batch = batchFrom(span('1', attributes, { scope }));
  expect([batch.facts.requests, reasonsOf(batch)]).toEqual([[], ['']]);
});

test.each([
  [operation('chat'), {}, 'a request span without token counts'],
  [chat({ 'gen_ai.usage.input_tokens': 0, 'gen_ai.usage.output_tokens': 0 }), {}, 'without token counts'],
  [operation('chat', { 'error.type': 'AbortError' }), FAILED, 'without token counts'],
  [chat({ 'gen_ai.usage.output_tokens': -1 }), {}, 'negative, absurd or not a number'],
  [chat({ 'gen_ai.usage.input_tokens': 'many' }), {}, 'negative, absurd or not a number'],
  [chat({ 'gen_ai.usage.cache_read.input_tokens': 101 }), {}, 'more cached tokens than input'],
  [chat(), { startTimeUnixNano: '5' }, 'impossible time'],
  [chat(), { traceId: '' }, 'without a trace id'],
])('a bad span is rejected alone, with its reason (%#)', (attributes, options, reason) => {
  const batch = batchFrom(span('1', attributes, options), span('2', chat()));
  expect(reasonsOf(batch)).toEqual([expect.stringContaining(reason), '']);
  expect([batch.facts.requests.length, batch.facts.signals.length]).toEqual([1, 0]);
});

test('a failed request is an API error, and costs only what it reports', () => {
  const refused = operation('chat', { 'http.response.status_code': 429, 'error.type': 'rate_limit_error' });
  const { facts } = batchFrom(
    span('1<3', refused, FAILED),
    span('2', chat({ 'http.response.status_code': 200, 'error.type': 'overloaded_error' }), FAILED),
    span(
      '3',
      { 'openinference.span.kind': 'LLM' },
      { ...FAILED, scope: '@arizeai/openinference-instrumentation-anthropic' },
    ),
  );
  expect(facts.signals.map(({ code }) => code)).toEqual(['429', 'overloaded_error']);
  expect(facts.requests).toMatchObject([{ output: 10, final: false }]);
});

test("a provider's id joins two reports of a call, but a gateway's reused id does not join two calls", () => {
  const count = (id) =>
    batchFrom(
      span('1', chat({ 'gen_ai.response.id': id })),
      span('2', chat({ 'gen_ai.response.id': id, 'gen_ai.usage.input_tokens': 200 })),
    ).facts.requests.length;
  expect([count(LONG_ID), count('chatcmpl-7')]).toEqual([1, 2]);
  const calls = (id) =>
    batchFrom(...['1', '2'].map((at) => span(at, tool('a', { 'gen_ai.tool.call.id': id })))).facts.toolCalls.length;
  expect([calls('toolu_01A09q90qw90lq917835lq9'), calls('call_0')]).toEqual([1, 2]);
});

test('tools and agents are read in every convention', () => {
  const { facts } = batchFrom(
    span('1', { 'openinference.span.kind': 'TOOL', 'tool.name': 'search' }, FAILED),
    span('2', { 'traceloop.span.kind': 'tool', 'traceloop.entity.name': 'fetch' }),
    span('3', operation('execute_tool', { 'error.type': 'AI_NoSuchToolError' }), { name: 'execute_tool serch' }),
    span('4', tool('edit', { 'error.type': 'AI_InvalidToolInputError' })),
    span('5', { 'openinference.span.kind': 'AGENT', 'session.id': 's1' }, { name: 'Triage' }),
    span('6', {
      'traceloop.span.kind': 'agent',
      'traceloop.entity.name': 'writer',
      'traceloop.association.properties.session_id': 's2',
    }),
    span('7', operation('invoke_agent', { 'gen_ai.conversation.id': 's3' }), { name: 'invoke_agent judge' }),
    span('8', operation('invoke_agent', { 'gen_ai.request.model': 'gpt-5.5' }), { name: 'invoke_agent gpt-5.5' }),
  );
  expect(facts.toolCalls.map((call) => `${call.tool} ${call.outcome}`)).toEqual([
    'search failed',
    'fetch ok',
    'serch unknownTool',
    'edit invalidInput',
  ]);
  expect(facts.threads.map((thread) => `${thread.session} ${thread.agent}`)).toEqual([
    's1 Triage',
    's2 writer',
    's3 judge',
  ]);
});

test('another span adds only a tentative alias, and our own telemetry nothing', () => {
  const kinds = ({ facts }) => Object.keys(facts).filter((kind) => facts[kind].length > 0);
  const other = batchFrom(span('1<2', { 'http.route': '/' }));
  expect([kinds(other), reasonsOf(other)]).toEqual([['aliases'], ['not about agents']]);
  expect(other.facts.aliases).toMatchObject([{ thread: '1', toThread: '2', tentative: true }]);
  expect(kinds(batchFrom(span('1', chat(), { service: 'harnessmeter' })))).toEqual([]);
});

test("the SDK's stand-in for a service name is no project", () => {
  expect(batchFrom(span('1', chat(), { service: 'unknown_service:node' })).facts.sessions).toMatchObject([
    { project: null },
  ]);
});

test('GenAI log events are about agents, and add nothing', () => {
  const delivery = newDelivery();
  const read = (eventName) => homeMade.telemetry.readLog(delivery, { eventName, attributes: chat() });
  expect([read('gen_ai.client.inference.operation.details'), read('http.request'), delivery.facts.size]).toEqual([
    true,
    false,
    0,
  ]);
});

test.each(VARIANTS)('no content of %s reaches a fact', (variant) => {
  const MARKER = 'MARKER';
  const content = [
    ...['gen_ai.input.messages', 'gen_ai.output.messages', 'gen_ai.system_instructions', 'gen_ai.prompt.0.content'],
    ...['gen_ai.tool.call.arguments', 'gen_ai.tool.call.result', 'gen_ai.tool.definitions', 'gen_ai.agent.description'],
    ...['ai.prompt', 'ai.prompt.messages', 'ai.response.text', 'ai.response.toolCalls', 'ai.toolCall.args'],
    ...['ai.toolCall.result', 'input.value', 'output.value', 'llm.invocation_parameters', 'traceloop.entity.input'],
  ];
  const spans = recorded(variant);
  for (const block of spans) {
    const record = recordOf(block);
    record.attributes.push(
      ...pairs(Object.fromEntries(content.map((key) => [key, JSON.stringify({ id: MARKER, model: MARKER })]))),
    );
    record.attributes.push(...pairs({ 'error.type': `could not read ${MARKER}` }));
    record.status = { code: 2, message: MARKER };
    record.events = [{ name: 'exception', attributes: pairs({ 'exception.message': MARKER }) }];
  }
  const batch = batchFrom(...spans, span('1', tool(`lookup {"sku":"${MARKER}"}`)));
  expect(batch.facts.requests.length).toBeGreaterThan(4);
  expect(JSON.stringify(batch)).not.toContain(MARKER);
});

test('whatever a span holds, its facts are valid', () => {
  const odd = fc.oneof(
    fc
      .constantFrom(
        '',
        '\0\ud800',
        'x'.repeat(400),
        '{"usage":{"input_tokens":-1}}',
        '{"anthropic":{"usage":[]}}',
        1e8,
        1.5,
      )
      .map((value) => pairs({ value })[0].value),
    fc.jsonValue().map((stringValue) => ({ stringValue })),
    fc.integer().map((intValue) => ({ intValue })),
  );
  const edits = fc.array(fc.tuple(fc.nat(), odd), { maxLength: 6 });
  const property = fc.property(fc.constantFrom(...VARIANTS.flatMap(recorded)), edits, (original, changes) => {
    const block = structuredClone(original);
    const attributes = [...recordOf(block).attributes, ...block.resource.attributes];
    for (const [index, value] of changes) attributes[index % attributes.length].value = value;
    const batch = batchSchema.parse(batchFrom(block));
    expect(reasonsOf(batch)).not.toContain('a record of an unexpected shape');
  });
  fc.assert(property, { numRuns: 3000 });
});

test('a short response id in two traces is two requests', () => {
  const call = (traceId) => span('1', chat({ 'gen_ai.response.id': 'chatcmpl-7' }), { traceId });
  expect(batchFrom(call('a'.repeat(32)), call('b'.repeat(32))).facts.requests).toHaveLength(2);
});

test('an agent named after Codex is still home-made', () => {
  const { facts } = batchFrom(span('1', chat(), { service: 'codex-reviewer' }));
  expect(facts.sessions).toMatchObject([{ client: 'home-made', project: 'codex-reviewer' }]);
});
