// One session file: whose it is, and what is carried from line to line.
import { createHash } from 'node:crypto';
import path from 'node:path/posix';
import { claimOf } from '@/lib/core/claims';
import type { EventFact } from '@/lib/core/facts';
import { describeThread, eventOf, type Place } from '../builders';
import { newWatchState, type WatchState } from '../confusion/watch';
import { list, name, object, parseJson, text, time } from '../fields';
import { type Json, type ReadingContext, Skip } from '../format';
import { withSlashes } from '../projects';
import { keyWithin, locateSession } from './sessions';

export interface ChatState {
  place: Place | null;
  /** A subagent's file of an older version, which does not say whose it is. */
  stray: boolean;
  startedAt: number | null;
  /** Of the latest reply. */
  model: string | null;
  prompt: number | null;
  /** The keys of the latest tool calls, with their tools. */
  calls: [key: string, tool: string | null][];
  watch: WatchState;
  /** A hash of the latest summary. */
  snapshot: string | null;
  /** The chat was opened again, by a resume or a compression, and nothing has been said since. */
  reopened: boolean;
}

export interface Chat {
  context: ReadingContext;
  state: ChatState;
}

export function openChat(context: ReadingContext, saved: ChatState | null): Chat {
  const unknown = { place: null, startedAt: null, model: null, prompt: null, snapshot: null };
  return { context, state: saved ?? { ...unknown, stray: false, calls: [], watch: newWatchState(), reopened: false } };
}

/** Older versions name the project's folder by a hash of its path, and leave no note in it. */
function projectRoot({ readNote }: ReadingContext, folder: string, projectHash: unknown): string {
  const noted = readNote(path.join(folder, '.project_root'))?.trim();
  if (noted) return noted;
  const { projects } = object(parseJson(readNote(path.join(folder, '../../projects.json'))));
  const roots = Object.keys(object(projects));
  return roots.find((root) => createHash('sha256').update(root).digest('hex') === projectHash) ?? '';
}

export function readHeader({ context, state }: Chat, header: Json): void {
  const id = name(header.sessionId);
  if (!id) throw new Skip('a record without a session');
  const file = withSlashes(context.path);
  const [, folder, below] = file.match(/^(.*)\/chats\/(?:([^/]+)\/)?[^/]+$/) ?? [];
  const isSubagent = header.kind === 'subagent';
  const parent = isSubagent ? name(below) : null;
  const strayThread = isSubagent && !parent ? name(path.parse(file).name) : null;
  const place = parent ? { session: parent, thread: id } : { session: id, thread: strayThread ?? '' };
  // What is older than the start is taken for a copy, so a thread's second header may only move it back.
  const isRepeat = state.place?.session === place.session && state.place.thread === place.thread;
  const starts = [isRepeat ? state.startedAt : null, time(header.startTime)].filter((at) => at !== null);
  const startedAt = starts.length > 0 ? Math.min(...starts) : null;
  Object.assign(state, { place, stray: strayThread !== null, startedAt });

  const root = folder ? projectRoot(context, folder, header.projectHash) : '';
  const since = root && !isSubagent ? state.startedAt : null;
  locateSession(context, place.session, root || text(list(header.directories)[0]), since);
  if (isSubagent) describeThread(context, place, {});
}

export function eventAt({ state }: Chat, message: Json, kind: string, ownId: unknown): EventFact {
  const { place, stray, startedAt } = state;
  if (!place) throw new Skip('a record without a session');
  const known = name(ownId);
  return eventOf({
    session: place.session,
    thread: place.thread,
    id: known && keyWithin(place, kind, known),
    at: time(message.timestamp),
    claim: claimOf(stray ? 'vague' : 'proven', startedAt ?? undefined),
    detailClaim: claimOf('unproven'),
    model: name(message.model) ?? state.model,
  });
}
