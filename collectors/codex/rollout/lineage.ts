// Whose lines these are. A fork or a subagent can start with a copy of its ancestors' history, under new timestamps.
import { describeSession, type Place } from '../../builders';
import { count, isObject, name, object, time } from '../../fields';
import { type Json, Skip } from '../../format';
import { addComponentUse } from '../../uses';
import { adoptSubagent, CLIENT, DEFAULT_ROLE, idWithin, locateSession, nameSubagent, placeOf } from '../threads';
import type { Rollout, Thread } from './rollout';

const BUILT_IN_ROLES = [DEFAULT_ROLE, 'explorer', 'worker'];
const MOST_ANCESTORS = 200;
/** A copy is written in one burst, and no model answers this quickly. */
const BURST_GAP_MS = 500;

/** Thread and turn ids are version 7 UUIDs, which begin with their time. */
function timeOfId(id: unknown): number | null {
  const parts = typeof id === 'string' ? id.match(/^([\da-f]{8})-([\da-f]{4})-7/) : null;
  return parts ? time(Number.parseInt(`${parts[1]}${parts[2]}`, 16)) : null;
}

const spawnOf = (meta: Json): Json => object(object(object(meta.source).subagent).thread_spawn);

function threadOf(meta: Json): Thread {
  const id = name(meta.id);
  if (!id) throw new Skip('a session without an id');
  const other = (value: unknown): string | null => (name(value) === id ? null : name(value));
  const parent = other(meta.parent_thread_id ?? spawnOf(meta).parent_thread_id);
  return { id, parent, root: parent && other(meta.session_id), branch: name(object(meta.git).branch) };
}

function rootOf(thread: Thread, lineage: Thread[]): string {
  const older = lineage.slice(lineage.indexOf(thread) + 1);
  const parent = older.find(({ id }) => id === thread.parent);
  return thread.root ?? (parent ? rootOf(parent, older) : (thread.parent ?? thread.id));
}

const placeIn = (lineage: Thread[], thread: Thread): Place => placeOf(thread.id, rootOf(thread, lineage));

function creditTo({ state, context }: Rollout, thread: Thread | undefined): void {
  state.owner = thread ? { ...placeIn(state.lineage, thread), branch: thread.branch } : null;
  if (!thread || !state.owner) return;
  describeSession(context, CLIENT, state.owner.session);
  if (state.owner.thread) adoptSubagent(context, state.owner, thread.parent);
}

function endCopy(rollout: Rollout): void {
  Object.assign(rollout.state, { copy: null, recent: [], request: null, webSearches: 0 });
  creditTo(rollout, rollout.state.lineage[0]);
}

function describeSubagent(rollout: Rollout, place: Place, meta: Json): void {
  const spawn = spawnOf(meta);
  const role = name(meta.agent_role ?? meta.agent_type ?? spawn.agent_role ?? spawn.agent_type);
  // Codex's own helpers, such as `review`, have a kind in place of a role.
  const { subagent } = object(meta.source);
  const kind = isObject(subagent) ? subagent.other : subagent;
  nameSubagent(rollout.context, place, role ?? kind, meta.agent_path ?? spawn.agent_path);
  if (!role) return;
  addComponentUse(rollout.context, rollout.event(idWithin(place, 'spawn')), 'agent', role, {
    builtIn: BUILT_IN_ROLES.includes(role),
  });
}

function readOwnMeta(rollout: Rollout, own: Thread, meta: Json): void {
  const { state, context } = rollout;
  state.lineage = [own];
  creditTo(rollout, own);
  const place = placeIn(state.lineage, own);
  locateSession(context, place, meta.cwd, true);

  const original = name(meta.forked_from_id);
  if (place.thread && rollout.at !== null) describeSubagent(rollout, place, meta);
  if (!original || original === own.id) return;
  state.inheritsTotal = true;
  // Such a fork points at its history instead of copying it.
  if (isObject(meta.history_base)) return;
  state.lineage.push({ id: original, parent: null, root: own.root === original ? null : own.root, branch: own.branch });
  state.copy = { endOrdinal: count(meta.subagent_history_start_ordinal), turnAt: null, lastAt: rollout.at };
  state.owner = null;
}

function readAncestorMeta(rollout: Rollout, ancestor: Thread, meta: Json): void {
  const { state, context } = rollout;
  const known = state.lineage.findIndex(({ id }) => id === ancestor.id);
  if (known !== -1) state.lineage[known] = ancestor;
  else if (state.lineage.length < MOST_ANCESTORS) state.lineage.push(ancestor);
  state.copy ??= { endOrdinal: null, turnAt: null, lastAt: rollout.at };
  // Until a turn's id says more, only a sole ancestor can be credited.
  creditTo(rollout, state.lineage.length === 2 ? ancestor : undefined);
  locateSession(context, placeIn(state.lineage, ancestor), meta.cwd, true);
}

export function readMeta(rollout: Rollout, meta: Json): void {
  const thread = threadOf(meta);
  const [own] = rollout.state.lineage;
  if (!own) readOwnMeta(rollout, thread, meta);
  else if (thread.id !== own.id) readAncestorMeta(rollout, thread, meta);
  else {
    // Codex writes a thread's own line again when its details change.
    own.branch = thread.branch ?? own.branch;
    if (!rollout.state.copy) creditTo(rollout, own);
  }
}

/** A turn belongs to the newest thread that existed when it began. This overrules a guess from the lines' times. */
export function beginTurn(rollout: Rollout, turn: unknown): void {
  const { state } = rollout;
  const [own, original] = state.lineage;
  const turnAt = timeOfId(turn);
  if (!original || turnAt === null || timeOfId(own?.id) === null) return;
  const thread = state.lineage.find(({ id }) => (timeOfId(id) ?? 0) <= turnAt);
  if (thread !== own) {
    state.copy = { endOrdinal: state.copy?.endOrdinal ?? null, turnAt, lastAt: rollout.at };
    creditTo(rollout, thread);
  } else if (state.copy) endCopy(rollout);
}

/** Newer versions say where the copy ends. The oldest have no turn ids either, which leaves the lines' times. */
export function followCopy(rollout: Rollout, ordinal: unknown): void {
  const { copy } = rollout.state;
  if (!copy) return;
  const [position, { at }] = [count(ordinal), rollout];
  const paused = copy.turnAt === null && at !== null && at - (copy.lastAt ?? at) > BURST_GAP_MS;
  copy.lastAt = at ?? copy.lastAt;
  if (copy.endOrdinal !== null && position !== null ? position >= copy.endOrdinal : paused) endCopy(rollout);
}
