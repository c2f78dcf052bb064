import { cleanName } from '@/lib/core/text';
import { addSignal } from '../builders';
import { chosenName, count, identifier, name, nanoDollars, object, remember, text, time } from '../fields';
import { type Json, Skip } from '../format';
import { placeLine, readAgentProgress } from './agents';
import { confirmAgentSetting, confirmPrompt, readResource } from './component-uses';
import { readHookTrace } from './hook-runs';
import { readDropNotice, readQueued } from './incoming';
import { droppedIn } from './limits';
import { readListings } from './listings';
import { readModelCall } from './model-calls';
import { locateSession, readWorktree } from './project';
import { readReply } from './replies';
import { readShape } from './setups';
import { readSystemLine } from './system-lines';
import type { Line, Transcript } from './transcript';
import { readUserLine } from './user-lines';
import { readWindowSuffix } from './windows';

type Handler = (transcript: Transcript, line: Line) => void;

const MOST_SENT = 4;

/** Known to hold nothing that is metered. Any other type is counted as unknown, so that a new format gets noticed. */
const UNMETERED = new Set([
  'agent-color',
  'agent-name',
  'agent-setting',
  'ai-title',
  'api-request-blob',
  'api-request-route',
  'atis-latch',
  'attribution-snapshot',
  'bridge-session',
  'call-started',
  'content-replacement',
  'custom-title',
  'file-history-delta',
  'file-history-snapshot',
  'frame-link',
  'last-prompt',
  'mode',
  'permission-mode',
  'relocated',
  'summary',
  'tag',
  'tools-used',
]);

const readAttachment: Handler = (transcript, line) => {
  const attachment = object(line.record.attachment);
  const type = text(attachment.type);
  if (type === 'model_call') readModelCall(transcript, line, attachment);
  else if (type === 'model') readWindowSuffix(transcript, line, object(attachment.identity).modelId);
  else if (type === 'mcp_resource') readResource(transcript, line, attachment);
  else if (type === 'queued_command') readQueued(transcript, line, attachment);
  else if (type.startsWith('hook_') || type === 'async_hook_response') readHookTrace(transcript, line, attachment);
  else readListings(transcript, line, attachment);
};

/** In 2.1.3x a subagent's lines are repeated inside its parent's, and may survive only there. */
const readProgress: Handler = (transcript, line) => {
  const data = object(line.record.data);
  // A callback is the client's own, not a hook of the user's.
  if (data.type === 'hook_progress' && data.command !== 'callback') readHookTrace(transcript, line, data);
  const inner = readAgentProgress(transcript, line, data);
  if (inner?.record.type === 'assistant') readReply(transcript, inner);
  if (inner?.record.type === 'user') readUserLine(transcript, inner);
};

const readSendRecord: Handler = (transcript, { record }) => {
  remember(transcript.state.sent, name(record.id) ?? '', MOST_SENT);
  remember(transcript.state.sentShapes, name(record.shapeHash), MOST_SENT);
  confirmPrompt(transcript);
};

const readClientTotal: Handler = (transcript, { session, record }) => {
  const total = { reportedNanoUsd: nanoDollars(record.totalCostUSD), reportedSince: time(record.startTime) };
  transcript.describeSession(session, total);
};

const readPullRequest: Handler = (transcript, line) => {
  const [repository, number] = [identifier(line.record.prRepository), count(line.record.prNumber)];
  if (number === null) throw new Skip('a pull request without a number');
  const subject = cleanName(`${repository ?? ''}#${number}`);
  addSignal(transcript.context, transcript.event(line, cleanName(`pull:${line.session}:${subject}`)), 'pull-request', {
    subject,
  });
};

const HANDLERS = new Map<string, Handler>([
  ['assistant', readReply],
  ['user', readUserLine],
  ['system', readSystemLine],
  ['attachment', readAttachment],
  ['progress', readProgress],
  ['api-request', readSendRecord],
  ['api-request-shape', readShape],
  ['pr-link', readPullRequest],
  ['cost-state', readClientTotal],
  ['worktree-state', readWorktree],
]);

export function readLine(transcript: Transcript, record: Json): void {
  const type = text(record.type);
  transcript.state.startedAt ??= time(record.timestamp);
  if (type === 'fork-context-ref') transcript.state.inheritsReply = true;
  if (type === 'agent-setting') transcript.state.runsAs = chosenName(record.agentSetting);
  // A busy session takes a notice from its queue much later.
  if (type === 'queue-operation' && droppedIn(text(record.content)))
    readDropNotice(transcript, placeLine(transcript, record), text(record.content));
  if (type === 'fork-context-ref' || type === 'queue-operation' || UNMETERED.has(type)) return;

  const handler = HANDLERS.get(type);
  if (!handler) throw new Skip(/^[\w.-]{1,40}$/.test(type) ? `unknown line type "${type}"` : 'unknown line type');
  const line = placeLine(transcript, record);
  locateSession(transcript, line);
  handler(transcript, line);
  if (type === 'assistant') confirmAgentSetting(transcript, line);
}
