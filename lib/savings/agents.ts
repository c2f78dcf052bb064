import { FLAGS, type FlagKind } from '@/lib/core/agents/flags';
import type { AgentFlags } from '@/lib/core/answers';
import { countOf } from '@/lib/core/format';
import type { Candidate } from './candidate';

const ACTIONS: Partial<Record<FlagKind, { title: string; noun: string }>> = {
  'long-loop': { title: 'Cap long loops', noun: 'long loop' },
  'verify-loop': { title: 'Stop generate-verify loops sooner', noun: 'generate-verify loop' },
  'wasteful-delegation': { title: 'Stop delegating small look-ups', noun: 'wasteful delegation' },
};

/** No request counts for two flags. */
export function agentCandidates({ kinds }: AgentFlags): Candidate[] {
  return kinds.flatMap(({ kind, count, sessions, avoidableCostUsd }) => {
    const action = ACTIONS[kind];
    if (!action || !avoidableCostUsd) return [];
    return {
      area: 'agents',
      title: action.title,
      change: FLAGS[kind].advice,
      aloneUsd: avoidableCostUsd,
      overlapUsd: 0,
      evidence: `${countOf(count, action.noun)} in ${countOf(sessions, 'session')}. ${FLAGS[kind].rule}`,
      page: '/agents/flags',
      params: { flag: kind },
    };
  });
}
