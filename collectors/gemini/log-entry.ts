import { claimOf, type Evidence } from '@/lib/core/claims';
import type { EventFact } from '@/lib/core/facts';
import { eventOf } from '../builders';
import { name, text } from '../fields';
import type { AdapterContext, Json } from '../format';
import { keyWithin } from './sessions';

export interface LogEntry {
  context: AdapterContext;
  attributes: Json;
  resource: Json;
  session: string;
  at: number | null;
}

/** A subagent's prompt id is `AGENT#TURN`. The main thread's is `SESSION########N`, or the session's id. */
const SUBAGENT_PROMPT = /^([^#]+)#\d/;

export function eventIn({ attributes, session, at }: LogEntry, evidence: Evidence, ...identity: unknown[]): EventFact {
  const agent = attributes.role === 'main' ? null : name(text(attributes.prompt_id).match(SUBAGENT_PROMPT)?.[1]);
  const place = { session, thread: agent && agent !== session ? agent : '' };
  const id = keyWithin(place, 'log', attributes['event.name'], at, ...identity);
  const model = name(attributes.model);
  // Telemetry names the model that answered, and a file the one that was asked for.
  return eventOf({ id, at, model, claim: claimOf(evidence), detailClaim: claimOf('witnessed'), ...place });
}

const timesSeen = new WeakMap<Json, Map<string, number>>();

/**
 * Parallel calls can be logged in one millisecond and be alike in every field, so such twins are numbered. The records
 * of one export share their resource, and a resent export has a new one, so it is numbered the same again.
 */
export function numbered({ resource }: LogEntry, event: EventFact): EventFact {
  const seen = timesSeen.get(resource) ?? new Map<string, number>();
  const nth = (seen.get(event.id) ?? 0) + 1;
  timesSeen.set(resource, seen.set(event.id, nth));
  return { ...event, id: `${event.id}:${nth}` };
}
