// `calls.jsonl.record` holds requests that are no part of any conversation, such as a compaction's own.
// Each is a chain of lines: what was sent, its prompt, what came back.

import { modelName, requestsOf } from '../anthropic-usage';
import { isObject, list, name, object, remember } from '../fields';
import type { Json } from '../format';
import type { Line, Transcript } from './transcript';

const RECORD_AGENT = 'model-calls';
const MOST_OPEN_CALLS = 64;

export function followModelCall({ state }: Transcript, { record }: Line): void {
  const call = state.modelCalls.find(({ line }) => line === record.parentUuid);
  if (call) call.line = name(record.uuid);
}

export function readModelCall(transcript: Transcript, line: Line, { sent, came, source }: Json): void {
  const { state, context } = transcript;
  if (isObject(sent)) {
    const agentId = name(object(list(object(sent.from).runs)[0]).agentId);
    const thread = agentId === null || agentId === RECORD_AGENT ? '' : agentId;
    remember(state.modelCalls, { line: name(line.record.uuid), model: modelName(sent.model), thread }, MOST_OPEN_CALLS);
  }
  if (!isObject(came)) return;

  const call = state.modelCalls.find((open) => open.line === line.record.parentUuid) ?? state.modelCalls.at(-1);
  state.modelCalls = state.modelCalls.filter((open) => open !== call);
  // A call that failed was not billed.
  if (!isObject(came.usage)) return;

  const placed = { ...line, thread: call?.thread ?? '' };
  const event = transcript.event(placed, name(came.requestId) ?? name(line.record.uuid), 'proven');
  const purpose = source === 'compact' ? 'compaction' : 'side';
  const final = typeof came.stop_reason === 'string';
  for (const request of requestsOf({ ...event, model: call?.model ?? null }, came.usage, purpose, final)) {
    context.facts.add('requests', request);
  }
}
