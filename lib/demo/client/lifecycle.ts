import { task } from '../phrases';
import { writeCostState } from './billing';
import { writeRoute } from './bookkeeping';
import { runHook } from './hooks';
import { writeQueued } from './prompts';
import { openSession } from './session';
import { isCutOff, openThread, type Thread, writeNote } from './thread';
import type { Entry } from './transcript';

export function startProcess(thread: Thread, source: 'startup' | 'resume'): void {
  if (!thread.session.headless) writeNote(thread, 'permission-mode', { permissionMode: 'default' });
  writeRoute(thread);
  runHook(thread, 'SessionStart', source);
}

/** A process that was killed, or is still running, writes no total. */
export function leaveSession(thread: Thread): void {
  if (thread.session.modern && !isCutOff(thread)) writeCostState(thread);
}

/**
 * Starts a new session from a copy of `entries`. `/branch` marks each copy and starts its total at zero;
 * `--fork-session` names no parent, rewrites the prompt ids and carries the total on.
 */
export function copySession(parent: Thread, entries: Entry[], how: 'branch' | 'fork'): Thread {
  const { world, plan, budget, root, cwd, branch, id, spend, prompts, version, systemEdits } = parent.session;
  const { model, effort, fast, usedFast, clock, context, tools, fetchedTools } = parent;
  const origin = how === 'branch' ? { processSession: id } : { headless: true, spend: structuredClone(spend) };
  const inherited = { root, cwd, branch, prompts, version, systemEdits };
  const session = openSession(world, { ...plan, start: clock }, budget, { ...inherited, ...origin });
  const thread = openThread(session, {
    model,
    effort,
    fast,
    usedFast,
    clock,
    tools,
    context: { ...context },
    fetchedTools: [...fetchedTools],
    targets: [...parent.targets],
    notable: 'first-of-copy',
  });

  writeRoute(thread);
  if (how === 'fork') writeQueued(thread, task(world.random));
  for (const { uuid, body } of entries) {
    if (how === 'branch') thread.transcript.put({ uuid, body }, { forkedFrom: { sessionId: id, messageUuid: uuid } });
    else thread.transcript.put({ uuid, body: body.replace(/"promptId":"[^"]*"/, `"promptId":"${session.promptId}"`) });
  }
  return thread;
}
