import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { answer, deliverLogs, fileFacts, header, log, logFacts, SESSION } from './support';

const response = (more = {}) => log('api_response', { input_token_count: 10, output_token_count: 20, ...more });
const toolCall = (more = {}) => log('tool_call', { function_name: 'glob', success: true, ...more });

test("a prompt id tells a subagent's requests, its compression included, from the main thread's", () => {
  const agent = randomUUID();
  const placed = (prompt_id: string, role: string) => logFacts(response({ prompt_id, role })).requests;
  expect(placed(`${SESSION}########3`, 'utility_router')).toMatchObject([{ thread: '', purpose: 'side' }]);
  expect(placed(`${agent}#3`, 'subagent')).toMatchObject([{ thread: agent, purpose: 'turn' }]);
  expect(placed(`${agent}#3-verify`, 'utility_compressor')).toMatchObject([{ thread: agent, purpose: 'compaction' }]);
});

test("an older version's subagent has one key, though file and telemetry call it differently", () => {
  const [filed] = fileFacts([header({ kind: 'subagent' }), answer(10)]).requests;
  const [logged] = logFacts(response({ prompt_id: 'cli_help-x1y2z3#0' })).requests;
  expect(filed.id).toBe(logged.id);
  expect(logged.claim).toBeLessThan(filed.claim);
});

test('requests with the same counts stay apart across sessions, and side requests across time', () => {
  const side = { role: 'utility_next_speaker' };
  const later = { ...side, 'event.timestamp': '2026-12-15T12:01:00Z' };
  const { requests } = logFacts(response(), response({ 'session.id': 'other' }), response(side), response(later));
  expect(requests).toHaveLength(4);
});

test('twin calls in one millisecond are two, however often they are sent', () => {
  const twins = [toolCall(), toolCall()];
  expect(deliverLogs(twins, deliverLogs(twins)).facts.take().toolCalls).toHaveLength(2);
});

test.each([
  [{ error_type: 'policy_violation', error: 'Tool execution blocked: no' }, 'blocked'],
  [{ error_type: 'policy_violation' }, 'denied'],
  [{ decision: 'reject' }, 'denied'],
  [{ decision: 'accept' }, 'interrupted'],
])('a call that fails with %j is %s', (more, outcome) => {
  expect(logFacts(toolCall({ success: false, ...more })).toolCalls).toMatchObject([{ outcome }]);
});

test('a skill is named when arguments are logged', () => {
  const { componentUses } = logFacts(toolCall({ function_name: 'activate_skill', function_args: '{"name":"deploy"}' }));
  expect(componentUses).toMatchObject([{ kind: 'skill', name: 'deploy', unkeyed: 'logs' }]);
});

test('subagents are listed, but not skills, whose use may be hidden', () => {
  const entry = (tag: string, name: string) =>
    `<${tag}>\n <name>${name}</name>\n <description>a</description></${tag}>`;
  const content = entry('subagent', 'reviewer') + entry('skill', 'deploy');
  const instructions = { 'gen_ai.system_instructions': JSON.stringify([{ type: 'text', content }]) };
  expect(logFacts(log('gen_ai.client.inference.operation.details', instructions)).listings).toMatchObject([
    { components: [{ kind: 'agent', name: 'reviewer' }] },
  ]);
});

test('a compression that saved nothing is none', () => {
  const attempts = [99, 100, 101].map((tokens_after) => log('chat_compression', { tokens_before: 100, tokens_after }));
  expect(logFacts(...attempts).compactions).toMatchObject([{ postTokens: 99 }]);
});

test.each([
  { input_token_count: -1 },
  { output_token_count: 'many' },
  { thoughts_token_count: 1e15 },
  { cached_content_token_count: 11, tool_token_count: 5 },
  { 'event.timestamp': '1970-01-01T00:00:00Z' },
  { 'session.id': '' },
])('%j rejects that record alone', (fault) => {
  const delivery = deliverLogs([response({ 'session.id': 'bad', ...fault }), response()]);
  expect(delivery.rejected).toBe(1);
  expect(delivery.facts.take()).toMatchObject({ requests: [{ session: SESSION }], sessions: [{ session: SESSION }] });
});
