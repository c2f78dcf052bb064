import type { Client, HookEvent } from './client';
import type { Delivery } from './delivery';

/** Takes a payload that is already stripped. Claude Code's status line is the one payload that names no event. */
export function readHook(delivery: Delivery, { name, hooks }: Client, event: HookEvent): void {
  const isStatusLine = event.payload.hook_event_name === undefined && 'context_window' in event.payload;
  delivery.take(name, isStatusLine ? 'status-line' : 'hooks', () => void hooks?.read(delivery, event));
}
