import fc from 'fast-check';
import { expect, test } from 'vitest';
import { strip } from '@/collectors/codex/hook-strip';
import { factsSchema } from '@/lib/core/facts';
import { recordsIn } from '../../support/json-lines';
import { deliverHooks, newDelivery } from '../../support/live';
import { call, deliverLogs, event, factsOf, idAt, item, meta, recorded, rolloutsOf, turn, usageLog } from './support';

const MARKER = 'MARKER7f3a';
const CONTENT = `text message arguments input output command stdout stderr aggregated_output changes content result
  last_agent_message last_assistant_message tool_input tool_response error summary`.split(/\s+/);

const rollouts = [...rolloutsOf('0.130.0'), ...rolloutsOf('0.177.4')].map(recordsIn);
const payloads = recordsIn(recorded('0.177.4', 'hooks.jsonl'));
const thread = idAt(0);
const logs = [
  usageLog(thread, 100),
  { 'event.name': 'codex.user_prompt', prompt: MARKER },
  { 'event.name': 'codex.api_request', 'error.message': MARKER },
  { 'event.name': 'codex.conversation_starts', mcp_servers: 'stock, docs' },
  { 'event.name': 'codex.tool_decision', tool_name: 'exec', call_id: 'a', decision: 'denied' },
  { 'event.name': 'codex.tool_result', tool_name: 'spawn_agent', call_id: 'b', arguments: MARKER, output: MARKER },
  {
    'event.name': 'codex.agent_communication',
    kind: 'spawn',
    sender_thread_id: thread,
    receiver_thread_id: 'c',
    content: MARKER,
  },
].map((log) => ({ 'conversation.id': thread, ...log }));

/** Appends the marker to every string within a content field. */
function marked(value, inContent = false) {
  if (typeof value === 'string') return inContent ? `${value} ${MARKER}` : value;
  if (Array.isArray(value)) return value.map((entry) => marked(entry, inContent));
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, entry]) => [key, marked(entry, inContent || CONTENT.includes(key))]),
  );
}

test('no content reaches a fact, saved state or stripped payload', () => {
  const rare = [
    ...[meta(thread, { base_instructions: { text: MARKER } }), ...turn(1), event('error', { message: MARKER })],
    item('web_search_call', { action: { type: 'search', query: MARKER } }),
    call('c', 'exec_command', { arguments: `cat /${MARKER}/SKILL.md` }),
  ];
  const fromFiles = factsOf(...marked(rollouts), rare);
  const live = deliverLogs(logs, deliverHooks(newDelivery(), 'codex', marked(payloads)));
  expect(fromFiles.requests).toHaveLength(37);
  expect(live.rejected).toBe(0);
  expect(JSON.stringify([fromFiles, live.toBatch(), marked(payloads).map(strip)])).not.toContain(MARKER);
});

test('stripping twice loses nothing more', () => {
  expect(payloads.map(strip).map(strip)).toEqual(payloads.map(strip));
});

test('a warm-up is not spend, and a bad count rejects its record alone', () => {
  const bad = [
    usageLog(thread, -5, 1),
    usageLog(thread, 'many', 1),
    { ...usageLog(thread, 50), 'event.timestamp': '1970' },
  ];
  const delivery = deliverLogs([usageLog(thread, 900, 0), ...bad, usageLog(thread, 100)]);
  const usage = { input_tokens: 'many', output_tokens: 1 };
  deliverHooks(delivery, 'codex', [{ session_id: thread, hook_event_name: 'PostModelRequest', token_usage: usage }]);
  expect(delivery.rejected).toBe(4);
  expect(delivery.facts.take().requests).toMatchObject([{ input: 100 }]);
});

const slotsOf = (value) =>
  value && typeof value === 'object' ? Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])]) : [];

test('whatever a field holds, the facts are valid', () => {
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.constantFrom('', 'a\0\ud800', 'x'.repeat(999), -1, 0.5, 99e6, 1e18),
  );
  const changes = fc.array(fc.tuple(fc.nat(), odd), { minLength: 40, maxLength: 200 });
  fc.assert(
    fc.property(fc.constantFrom(...rollouts), changes, (rollout, edits) => {
      const [lines, hooks, records] = structuredClone([rollout, payloads, logs]);
      const slots = [lines, hooks, records].map((source) => source.flatMap(slotsOf));
      for (const [index, value] of edits) {
        const among = slots[index % 3];
        const [holder, key] = among[Math.floor(index / 3) % among.length];
        holder[key] = value;
      }
      factsSchema.parse(factsOf(lines));
      factsSchema.parse(deliverLogs(records, deliverHooks(newDelivery(), 'codex', hooks)).facts.take());
    }),
    { numRuns: 150 },
  );
});
