import { toolCallOf } from '../builders';
import { isObject, name, text } from '../fields';
import type { Json } from '../format';
import { nameAgent, readSpawnResult } from './agents';
import { keyOfResult } from './call-ids';
import { readHookBlock, readInvocation } from './component-uses';
import { blocksOf, messageText } from './content';
import { followModelCall } from './model-calls';
import { outcomeOf } from './outcomes';
import { addCompaction } from './system-lines';
import type { Line, Transcript } from './transcript';

const SIDE_QUESTION = 'This is a side question';

function readToolResult(transcript: Transcript, line: Line, result: Json): void {
  const { record } = line;
  const call = name(result.tool_use_id);
  const event = transcript.event(line, call && keyOfResult(transcript.state, line, call), 'mentioned');
  const outcome = outcomeOf(record, result);
  transcript.context.facts.add('toolCalls', toolCallOf(event, null, outcome));
  if (outcome === 'blocked') readHookBlock(transcript, line, event.id, result);
  if (isObject(record.toolUseResult)) readSpawnResult(transcript, line, call, record.toolUseResult);
}

function readPrompt(transcript: Transcript, line: Line): void {
  const { state } = transcript;
  const { record, thread } = line;
  const prompt = messageText(record);
  if (!record.isMeta) state.unnamedReplies = state.unnamedReplies.filter((reply) => reply.thread !== thread);
  if (line.purpose === 'side' && prompt.includes(SIDE_QUESTION)) state.sideQuestionAsked = true;
  // 2.0 primes the cache with subagents that nobody asked for.
  if (thread && prompt === 'Warmup') nameAgent(transcript, line, 'warm-up', 'mentioned');
  followModelCall(transcript, line);
  readInvocation(transcript, line, prompt);

  if (record.isCompactSummary !== true) return;
  // Early 1.0 releases wrote the summary with no boundary before it.
  if (!state.boundarySeen && text(record.version).startsWith('1.')) addCompaction(transcript, line, {});
  state.boundarySeen = false;
}

export function readUserLine(transcript: Transcript, line: Line): void {
  const results = blocksOf(line.record, 'tool_result');
  if (results.length === 0) readPrompt(transcript, line);
  for (const result of results) readToolResult(transcript, line, result);
  for (const reply of transcript.state.unnamedReplies) reply.resultSeen ||= reply.thread === line.thread;
}
