import type { EventFact } from '@/lib/core/facts';
import type { AdapterContext } from '../format';
import { idWithin } from './threads';

const INCIDENT_MS = 60_000;

/** Channels share no id for a failure, so those of one kind, thread and minute are one incident. */
export function addApiError({ facts }: AdapterContext, event: EventFact, cause: unknown): void {
  const code = typeof cause === 'string' && /^[a-z\d_]{1,40}$/.test(cause) ? cause : null;
  const id = idWithin(event, 'error', code, Math.floor(event.at / INCIDENT_MS));
  facts.add('signals', { ...event, id, kind: 'api-error', unkeyed: null, code });
}
