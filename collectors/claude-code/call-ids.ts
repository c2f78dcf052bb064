import { cleanName } from '@/lib/core/text';
import type { Place } from '../builders';
import { remember } from '../fields';
import type { TranscriptState } from './transcript';

const MOST_REUSED_CALLS = 128;

/** Some gateways number calls within each reply, as in `call_0` or `functions.Bash:1`, so the id alone is no key. */
export const isReusedCallId = (id: string): boolean => /(^|[_:-])\d{1,4}$/.test(id);

export function keyOfCall(state: TranscriptState, reply: Place & { id: string }, call: string): string {
  if (!isReusedCallId(call)) return call;
  const key = cleanName(`${call}@${reply.id}`);
  remember(state.reusedCalls, { thread: reply.thread, call, key }, MOST_REUSED_CALLS);
  return key;
}

/** The key of the call that a result answers. */
export function keyOfResult(state: TranscriptState, { session, thread }: Place, call: string): string {
  if (!isReusedCallId(call)) return call;
  const open = state.reusedCalls.findLast((reused) => reused.call === call && reused.thread === thread);
  return open?.key ?? cleanName(`${call}@${session}`);
}
