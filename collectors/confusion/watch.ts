// Compares each tool call with those just before it in its thread, while the file's arguments and results are at hand.
import type { EventFact } from '@/lib/core/facts';
import type { ToolOutcome } from '@/lib/core/vocabulary';
import { remember } from '../fields';
import type { AdapterContext, Json } from '../format';
import { aimOf } from './aims';
import { findShellInstead, type Loaded } from './loaded';
import { argumentsChecksum, checksumOf, isEmpty } from './repeats';
import { findInSequence, type Watched } from './sequences';

/** Saved with the file's offset. */
export interface WatchState {
  recent: Watched[];
  loaded: Loaded[];
}

export interface Watch {
  context: AdapterContext;
  state: { watch: WatchState };
}

export interface Call {
  tool: string;
  input: Json;
  reply: string;
  /** What relative paths start from. */
  folder: string;
}

const MOST_CALLS = 12;
const ENDINGS: Partial<Record<ToolOutcome, Watched['ending']>> = {
  failed: 'failed',
  invalidInput: 'failed',
  unknownTool: 'failed',
};

export const newWatchState = (): WatchState => ({ recent: [], loaded: [] });

/** Something new was said to the thread, so what it does next does not follow from its earlier calls. */
export function noteNewInput({ state: { watch } }: Watch, thread: string): void {
  watch.recent = watch.recent.filter((call) => call.thread !== thread || call.ending === null);
}

export function watchCall({ state }: Watch, { id, thread }: EventFact, { tool, input, reply, folder }: Call): void {
  if (state.watch.recent.some((call) => call.id === id)) return;
  const { job, replaceable, targets } = aimOf(tool, input, folder);
  const args = argumentsChecksum(tool, input);
  const call = { id, thread, tool, reply, job, replaceable, targets, args, result: null, ending: null };
  remember(state.watch.recent, call, MOST_CALLS);
}

/** Returns whether the call was being watched, and so was compared. */
export function watchResult(watch: Watch, event: EventFact, outcome: ToolOutcome, said: string): boolean {
  const { recent, loaded } = watch.state.watch;
  const call = recent.find(({ id }) => id === event.id);
  if (!call || call.ending !== null || outcome === 'noResult') return call?.ending != null;
  call.result = checksumOf(said);
  call.ending = outcome === 'ok' ? (isEmpty(said) ? 'empty' : 'answered') : (ENDINGS[outcome] ?? 'stopped');

  const findings = [...findInSequence(recent, call), ...findShellInstead(loaded, call)];
  for (const [signal, { id, tool }, toTool] of findings) {
    watch.context.facts.add('confusions', { signal, fromTool: tool, toTool, ...event, id });
  }
  return true;
}
