import { claimOf } from '@/lib/core/claims';
import { MOST_TOKENS } from '@/lib/core/limits';
import type { Purpose } from '@/lib/core/vocabulary';
import { unlessStandard } from '../anthropic-usage';
import { addSetup, addSignal, compactionOf, describeThread, requestOf } from '../builders';
import { count, name, nanoDollars, numeric, tokens, word } from '../fields';
import { Skip } from '../format';
import { HIDDEN_NAMES, type Report } from './telemetry-report';

function purposeOf(source: string): Purpose {
  if (source === '' || /^(repl_main_thread|sdk|agent:)/.test(source)) return 'turn';
  return source === 'compact' ? 'compaction' : 'side';
}

export function readRequest(report: Report): void {
  const { context, attributes, source, channel } = report;
  const counted = (attribute: string): number | null => tokens(numeric(attributes[attribute]));
  const [input, output] = [counted('input_tokens'), counted('output_tokens')];
  if (input === null || output === null) throw new Skip('a request without token counts');
  // Bedrock and many gateways give no request id. Such a request is matched to the transcript's by its counts.
  const id = name(attributes.request_id);
  const known = {
    unkeyed: id ? null : channel,
    input,
    output,
    cacheRead: counted('cache_read_tokens'),
    cacheWrite: counted('cache_creation_tokens'),
    cacheWrite1h: counted('cache_creation_1h_tokens') ?? 0,
    purpose: purposeOf(source),
    final: channel === 'logs' ? attributes.request_status !== 'cancelled' : 'stop_reason' in attributes,
    webSearches: source === 'web_search_tool' || source === '' ? null : 0,
    reportedNanoUsd: nanoDollars(numeric(attributes.cost_usd)),
    speed: unlessStandard(attributes.speed),
    skill: HIDDEN_NAMES.includes(attributes['skill.name']) ? null : name(attributes['skill.name']),
    setup: addSetup(context, {
      clientVersion: report.version,
      effort: word(attributes.effort),
      cacheLifetime: word(attributes.cache_ttl),
    }),
  };
  // Older versions' spans do not say why a request was made, so whatever does must outrank them.
  const event = { ...report.event(id), ...(source === '' && channel === 'traces' && { claim: claimOf('mentioned') }) };
  context.facts.add('requests', requestOf(event, known));

  const windowTokens = count(numeric(attributes.context_window_size), MOST_TOKENS);
  if (windowTokens && known.purpose === 'turn') describeThread(context, event, { windowTokens });
}

export function readApiError(report: Report): void {
  const id = name(report.attributes.request_id);
  const status = count(numeric(report.attributes.status_code));
  const known = { code: status ? String(status) : null, unkeyed: id ? null : report.channel };
  addSignal(report.context, report.event(id), 'api-error', known);
}

export function readCompaction(report: Report): void {
  if (report.isFalse('success')) return;
  const { attributes } = report;
  const size = (attribute: string): number | null => count(numeric(attributes[attribute]), MOST_TOKENS);
  // Older versions name no agent even when a subagent compacts.
  const event = { ...report.event(null), ...(report.thread === '' && { claim: claimOf('vague') }) };
  const compaction = compactionOf(event, report.channel, {
    trigger: attributes.trigger,
    preTokens: size('pre_tokens'),
    postTokens: size('post_tokens'),
    durationMs: count(numeric(attributes.duration_ms)),
  });
  report.context.facts.add('compactions', compaction);
}
