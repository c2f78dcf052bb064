import type { Fact } from '@/lib/core/facts';
import { MOST_TOKENS } from '@/lib/core/limits';
import { compactionOf } from '../../builders';
import { count, name, text } from '../../fields';
import type { Json } from '../../format';
import { idWithin } from '../threads';
import type { Rollout } from './rollout';

export function readCompacted(rollout: Rollout, compacted: Json): void {
  const { state, context } = rollout;
  const latest = state.request;
  const response = name(compacted.compaction_response_id);
  // Older versions name no request. They record one only for a summary made locally, which is the message.
  const summarised = response ? response === latest?.response : text(compacted.message) !== '';
  if (latest && summarised) context.facts.add('requests', { ...latest.fact, purpose: 'compaction' });
  state.request = null;

  const place = rollout.ownPlace;
  if (!place) return;
  const preTokens = latest && count(latest.fact.prompt + (summarised ? 0 : latest.fact.output), MOST_TOKENS);
  const event = rollout.event(idWithin(place, 'compaction', rollout.at));
  state.compaction = compactionOf(event, 'files', { trigger: state.working ? 'auto' : null, preTokens });
  context.facts.add('compactions', state.compaction);
}

function amend({ state, context }: Rollout, known: Partial<Fact<'compactions'>>): void {
  if (!state.compaction || state.request) return;
  state.compaction = { ...state.compaction, ...known };
  context.facts.add('compactions', state.compaction);
}

/** Codex follows a compaction with a count that holds only its estimate of the new size. */
export function noteSizeAfter(rollout: Rollout, size: unknown): void {
  if (rollout.state.compaction?.postTokens === null) amend(rollout, { postTokens: count(size, MOST_TOKENS) });
}

export function noteDuration(rollout: Rollout, { started_at_ms: start, completed_at_ms: end }: Json): void {
  if (typeof start === 'number' && typeof end === 'number') amend(rollout, { durationMs: count(end - start) });
}

/** The line names no trigger. But `/compact` is a turn of its own, so one that shares its turn with work is automatic. */
export function noteWork(rollout: Rollout): void {
  if (rollout.state.working !== false) return;
  rollout.state.working = true;
  amend(rollout, { trigger: 'auto' });
}

export function noteTurnEnd(rollout: Rollout): void {
  if (rollout.state.working === false) amend(rollout, { trigger: 'manual' });
}
