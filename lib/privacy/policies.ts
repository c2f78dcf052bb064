// What the limit on per-person figures does to each read. A new read does not compile until it is listed here.
import type { Reader } from '@/lib/core/reader';
import { reviewThrough } from '@/lib/review/review';
import { alerts, byScope, silences } from './alerts';
import * as components from './components';
import * as harness from './harness';
import * as installation from './installation';
import { ADMIN_ONLY, GROUPS, type Limit, OPEN, OWN_ROWS, type Policy, type PolicyOf, SUMS } from './policy';
import { savedViews } from './saved-views';
import * as sessions from './sessions';
import type { Sight } from './sight';

const POLICIES: { [Name in keyof Reader]: PolicyOf<Name> } = {
  ...{ usage: GROUPS, cacheMisses: GROUPS, cacheReuse: GROUPS, cacheLifetimes: GROUPS },
  ...{ contextParts: GROUPS, toolCarry: GROUPS },

  ...{ agents: SUMS, interruptions: SUMS, contextPeaks: SUMS, compactionPoints: SUMS },
  ...{ tools: SUMS, confusion: SUMS, toolOverlaps: SUMS, waitingProjects: SUMS },

  ...{ sessions: OWN_ROWS, runs: OWN_ROWS, context: OWN_ROWS, loops: OWN_ROWS, teams: OWN_ROWS },
  ...{ agentFlags: OWN_ROWS, missedRequests: OWN_ROWS, costedCompactions: OWN_ROWS, planLimits: OWN_ROWS },

  ...sessions,
  ...components,
  ...harness,
  ...installation,
  ...{ alerts, silences, alertRules: byScope, budgets: byScope, savedViews },
  // It is made of the other reads.
  review:
    (_, { sight, limited }) =>
    (query) =>
      reviewThrough(sight.db, limited, query),

  // A bill is stored by day and model: its users and keys are never kept.
  ...{ bill: OPEN, prices: OPEN, team: OPEN, reviewSchedule: OPEN, privacy: OPEN },
  // Their routes and pages are for admins. Other pages ask only whether there are any.
  ...{ billSources: OPEN, channels: OPEN },
  // Its route and page ask for the caller's own.
  keys: OPEN,

  ...{ people: ADMIN_ONLY, invitations: ADMIN_ONLY, audit: ADMIN_ONLY, deliveries: ADMIN_ONLY },
  ...{ conflicts: ADMIN_ONLY, keptBackups: ADMIN_ONLY, erasures: ADMIN_ONLY, previewErasure: ADMIN_ONLY },
  ...{ retention: ADMIN_ONLY, previewRetention: ADMIN_ONLY, audiences: ADMIN_ONLY },
};

export function limitTo(sight: Sight, whole: Reader): Limit {
  const limit = { sight, whole, limited: {} as Reader };
  for (const [name, policy] of Object.entries(POLICIES) as [keyof Reader, Policy<unknown>][]) {
    Object.assign(limit.limited, { [name]: policy(whole[name], limit) });
  }
  return limit;
}
