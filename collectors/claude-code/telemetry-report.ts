// Where a telemetry record belongs. It always names its session, but not always its agent.
import { claimOf, type Evidence } from '@/lib/core/claims';
import type { EventFact } from '@/lib/core/facts';
import { cleanName } from '@/lib/core/text';
import { modelName } from '../anthropic-usage';
import { describeSession, describeThread, eventOf, type Place } from '../builders';
import { name, text, word } from '../fields';
import { type AdapterContext, type Json, Skip } from '../format';
import { shortHash } from '../hash';
import { CLIENT } from './transcript';

/** What stands for a name unless tool details are logged. */
export const HIDDEN_NAMES: unknown[] = ['custom', 'custom_skill', 'mcp_tool', 'third-party'];

export interface Report extends Place {
  context: AdapterContext;
  channel: 'logs' | 'traces';
  attributes: Json;
  /** The client's. */
  version: string | null;
  /** Why a request was made, such as `repl_main_thread`, `compact` or `agent:builtin:Explore`. */
  source: string;
  /** Booleans often arrive as strings. */
  isFalse(attribute: string): boolean;
  /** Without an id, one is made up that a replay of the record repeats. */
  event(id: string | null): EventFact;
}

export function reportOf(
  context: AdapterContext,
  channel: Report['channel'],
  { attributes, resource }: { attributes: Json; resource: Json },
  at: number | null,
): Report {
  const session = name(attributes['session.id']);
  if (!session) throw new Skip('a record without a session (leave OTEL_METRICS_INCLUDE_SESSION_ID on)');
  const source = text(attributes.query_source ?? attributes.query_source_safe).replaceAll('.', ':');
  const given = attributes['agent.name'] ?? attributes.agent_type ?? source.match(/^agent:builtin:(.+)/)?.[1];
  const agent = HIDDEN_NAMES.includes(given) ? null : name(given);

  // A teammate's id here is NAME@TEAM, which is not its id in transcripts.
  const agentId = name(attributes.agent_id);
  const teammate = agentId?.match(/^(.+)@/)?.[1];
  const isAgent = agentId !== null || source.startsWith('agent:');
  const thread = agentId ?? (isAgent ? cleanName(`~${agent ?? 'subagent'}`) : '');
  // Older versions give no agent id at all, so its absence proves the main thread only for that thread's own turns.
  const placed = agentId
    ? !teammate
    : /^(repl_main_thread|sdk)/.test(source) || (!isAgent && 'context_window_size' in attributes);
  const evidence: Evidence = placed ? 'witnessed' : agentId || isAgent ? 'vague' : 'mentioned';

  function event(id: string | null): EventFact {
    const key =
      id ?? shortHash(JSON.stringify([session, channel, at, attributes['event.sequence'], attributes.duration_ms]));
    const model = modelName(attributes.model);
    // Logs outrank spans, which say less about why a request was made. A teammate's span knows its name, though.
    const claim = claimOf(evidence, channel === 'logs' && !isAgent ? 0 : agentId ? 1 : 2);
    const fact = eventOf({
      id: key,
      session: session as string,
      thread,
      at,
      claim,
      model,
      detailClaim: claimOf(model ? 'mentioned' : 'unknown'),
    });
    describeSession(context, CLIENT, fact.session);
    if (thread) {
      const known = name(teammate) ?? agent;
      const naming = known ? { agent: known, agentClaim: claimOf('vague') } : {};
      describeThread(context, fact, { parent: name(attributes.parent_agent_id), ...naming });
    }
    return fact;
  }

  const isFalse = (attribute: string): boolean => attributes[attribute] === false || attributes[attribute] === 'false';
  return {
    context,
    channel,
    attributes,
    version: word(resource['service.version']),
    session,
    thread,
    source,
    isFalse,
    event,
  };
}
