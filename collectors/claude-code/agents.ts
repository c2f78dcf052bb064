// Which thread a line belongs to, and what that thread's agent is called.
import { claimOf, type Evidence } from '@/lib/core/claims';
import type { Purpose } from '@/lib/core/vocabulary';
import type { Place } from '../builders';
import { isObject, name, object, remember, text } from '../fields';
import { type Json, Skip } from '../format';
import { shortHash } from '../hash';
import { messageText } from './content';
import type { Line, Transcript } from './transcript';

/** The ids in `SESSION/subagents/[any folders/]agent-ID.meta.json`, if that is what the path is. */
export function agentOfMetaFile(file: string): Place | undefined {
  if (!file.endsWith('.meta.json')) return undefined;
  const segments = file.split(/[\\/]/);
  const session = name(segments[segments.lastIndexOf('subagents') - 1]);
  const thread = name(segments.at(-1)?.match(/^agent-(.+)\.meta\.json$/)?.[1]);
  return session && thread ? { session, thread } : undefined;
}

/** Files that look like a subagent's, but hold a request made on the main thread's behalf. */
const SIDE_FILES: [prefix: string, purpose: Purpose][] = [
  ['acompact-', 'compaction'],
  ['aside_question-', 'side'],
  ['aprompt_suggestion-', 'side'],
  ['model-calls', 'side'],
];
const TEAM_LEAD = 'team-lead';
const MOST_SPAWNS = 64;
const MOST_SIDECHAIN_LINES = 128;

export function nameAgent(transcript: Transcript, place: Place, value: unknown, evidence: Evidence): void {
  const agent = name(value);
  if (agent) transcript.describeThread(place, { agent, agentClaim: claimOf(evidence) });
}

/** 1.x wrote subagents into the parent's file with no id. Each is a chain of lines that starts with its task. */
function inlineThread(transcript: Transcript, session: string, record: Json): string {
  const { sidechain, spawns } = transcript.state;
  const uuid = name(record.uuid) ?? 'sidechain';
  let thread = sidechain.findLast(([line]) => line === record.parentUuid)?.[1];
  if (thread === undefined) {
    thread = name(record.parentUuid) ?? uuid;
    const task = shortHash(messageText(record));
    nameAgent(transcript, { session, thread }, spawns.findLast((spawn) => spawn.task === task)?.agent, 'mentioned');
  }
  remember(sidechain, [uuid, thread], MOST_SIDECHAIN_LINES);
  return thread;
}

export function placeLine(transcript: Transcript, record: Json): Line {
  const session = name(record.sessionId);
  if (!session) throw new Skip('a record without a session');
  const agentId = name(record.agentId);
  const side = agentId ? SIDE_FILES.find(([prefix]) => agentId.startsWith(prefix)) : undefined;
  if (side) return { record, session, thread: '', purpose: side[1] };

  const thread = agentId ?? (record.isSidechain === true ? inlineThread(transcript, session, record) : '');
  const line: Line = { record, session, thread, purpose: 'turn' };
  const team = name(record.teamName);
  if (team) transcript.describeSession(session, { team });
  // A teammate in its own terminal is the main thread of a session of its own.
  if (team && record.agentName !== TEAM_LEAD) nameAgent(transcript, line, record.agentName, 'unproven');
  if (thread) nameAgent(transcript, line, record.attributionAgent, 'mentioned');
  return line;
}

export function readAgentMeta(transcript: Transcript, place: Place, meta: Json): void {
  nameAgent(transcript, place, meta.agentType, 'proven');
  transcript.describeThread(place, { parent: name(meta.parentAgentId) });
}

export function noteSpawn({ state }: Transcript, call: string, agent: string, task: unknown): void {
  remember(state.spawns, { call, agent, task: shortHash(text(task)) }, MOST_SPAWNS);
}

const spawnedBy = ({ state }: Transcript, call: unknown): string | undefined =>
  state.spawns.findLast((spawn) => spawn.call === call)?.agent;

/** The result of a spawning call names the child, which matters when its meta file is missing. */
export function readSpawnResult(transcript: Transcript, line: Line, call: string | null, result: Json): void {
  const isTeammate = result.status === 'teammate_spawned';
  if (isTeammate) transcript.describeSession(line.session, { team: name(result.team_name) });
  const thread = name(result.agentId);
  if (!thread || result.is_splitpane === true) return;

  const agent = isTeammate ? result.name : (result.agentType ?? spawnedBy(transcript, call));
  if (!agent) return;
  const child = { session: line.session, thread };
  nameAgent(transcript, child, agent, 'unproven');
  if (line.thread && line.thread !== thread) transcript.describeThread(child, { parent: line.thread });
}

/** The subagent's line that a progress line wraps, if it wraps one. */
export function readAgentProgress(transcript: Transcript, outer: Line, data: Json): Line | undefined {
  const thread = name(data.agentId ?? outer.record.parentToolUseID);
  if (!thread || !isObject(object(data.message).message)) return undefined;
  const { timestamp, gitBranch, forkedFrom } = outer.record;
  const line = { ...outer, thread, record: { timestamp, gitBranch, forkedFrom, ...object(data.message) } };
  nameAgent(transcript, line, spawnedBy(transcript, outer.record.parentToolUseID), 'mentioned');
  return line;
}
