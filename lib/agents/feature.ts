import { readRuns } from '@/lib/context/threads';
import type { AgentReads } from '@/lib/core/answers';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { readAgents } from './agents';
import { AGENTS } from './derivation';
import { readFlags } from './flag-list';
import { readInterruptions, readPlanLimits } from './interruptions';
import { readLoops } from './loop-list';
import { readTeams } from './team-list';
import { readWorkCosts } from './work-costs';

export function agentsFeature({ fresh }: FeatureContext): Feature<AgentReads> {
  return {
    derivations: [AGENTS],
    methods: {
      agents: fresh(readAgents, AGENTS),
      runs: fresh(readRuns),
      agentFlags: fresh(readFlags, AGENTS),
      teams: fresh(readTeams, AGENTS),
      loops: fresh(readLoops, AGENTS),
      interruptions: fresh(readInterruptions, AGENTS),
      planLimits: fresh(readPlanLimits),
      workCosts: fresh(readWorkCosts, AGENTS),
    },
  };
}
