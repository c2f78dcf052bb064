import { claimOf } from '@/lib/core/claims';
import type { EventFact } from '@/lib/core/facts';
import type { Purpose } from '@/lib/core/vocabulary';
import { addStart, compactionOf, eventOf, type Place } from '../builders';
import type { HookAdapter, HookEvent } from '../client';
import { isObject, name, text } from '../fields';
import { type AdapterContext, Skip } from '../format';
import { addApiError } from './errors';
import { strip } from './hook-strip';
import { adoptSubagent, idWithin, locateSession, nameSubagent, placeOf } from './threads';
import { addToolCall, callId, SHELL_TOOL, toolName } from './tools';
import { requestFrom, requestId, usageOf } from './usage';

/** Hooks run a tool's namespace and name together. */
const NAMESPACE = /^(collaboration|multi_agent_v1|message_user|goals|clock)(?=[a-z])/;

function eventAt(place: Place, { at, payload }: HookEvent, id: string | null): EventFact {
  return eventOf({ ...place, id, at, claim: claimOf('witnessed'), model: name(payload.model) });
}

function purposeOf(kind: string): Purpose {
  if (kind.includes('compaction')) return 'compaction';
  return kind === 'sampling' || kind === '' ? 'turn' : 'side';
}

function readModelRequest(context: AdapterContext, place: Place, hook: HookEvent): void {
  const { token_usage: counts, status, kind, error_code: code } = hook.payload;
  if (status === 'failed') addApiError(context, eventAt(place, hook, hook.id), code);
  if (!isObject(counts)) return;
  const usage = usageOf(counts);
  // A warm-up generates nothing.
  if (usage.output === 0) return;
  const event = eventAt(place, hook, requestId(place, usage));
  context.facts.add('requests', requestFrom(event, usage, { purpose: purposeOf(text(kind)) }));
}

function readCompaction({ facts }: AdapterContext, place: Place, hook: HookEvent): void {
  const event = eventAt(place, hook, idWithin(place, 'hook', hook.id));
  facts.add('compactions', compactionOf(event, 'hooks', { timed: hook.timed, trigger: hook.payload.trigger }));
}

/** A hook cannot tell a failure: it has no exit code, and none follows an MCP error. Other channels correct it. */
function readToolUse(context: AdapterContext, place: Place, hook: HookEvent, outcome: 'noResult' | 'ok'): void {
  const { tool_name: called, tool_use_id: call } = hook.payload;
  const tool = called === 'Bash' ? SHELL_TOOL : toolName(text(called).replace(NAMESPACE, ''));
  addToolCall(context, eventAt(place, hook, callId(place, call)), tool, outcome);
}

function read(context: AdapterContext, hook: HookEvent): void {
  const { payload } = hook;
  const root = name(payload.session_id);
  if (!root) throw new Skip('a hook payload without a session');
  const place = placeOf(name(payload.agent_id) ?? name(payload.thread_id) ?? root, root);

  const event = payload.hook_event_name;
  if (event === 'PostModelRequest') readModelRequest(context, place, hook);
  else if (event === 'PostCompact') readCompaction(context, place, hook);
  else if (event === 'SessionStart' || event === 'SubagentStart') addStart(context, eventAt(place, hook, hook.id));
  else if (event === 'PreToolUse') readToolUse(context, place, hook, 'noResult');
  else if (event === 'PostToolUse') readToolUse(context, place, hook, 'ok');

  locateSession(context, place, payload.cwd, false);
  if (place.thread === '') return;
  adoptSubagent(context, place, null);
  if (payload.agent_type) nameSubagent(context, place, payload.agent_type);
}

export const hooks: HookAdapter = { strip, read };
