import { agentsFeature } from '@/lib/agents/feature';
import { alertsFeature } from '@/lib/alerts/feature';
import { billingFeature } from '@/lib/billing/feature';
import { cacheFeature } from '@/lib/cache/feature';
import { careFeature } from '@/lib/care/feature';
import { componentsFeature } from '@/lib/components/feature';
import { contextFeature } from '@/lib/context/feature';
import { deliveryFeature } from '@/lib/delivery/feature';
import { harnessFeature } from '@/lib/harness/feature';
import { identityFeature } from '@/lib/identity/feature';
import { membersFeature } from '@/lib/members/feature';
import { operationsFeature } from '@/lib/operations/feature';
import { reviewFeature } from '@/lib/review/feature';
import { savingsFeature } from '@/lib/savings/feature';
import { sessionsFeature } from '@/lib/sessions/feature';
import { teamViewsFeature } from '@/lib/team-views/feature';
import { toolsFeature } from '@/lib/tools/feature';

export const FEATURES = [
  agentsFeature,
  alertsFeature,
  billingFeature,
  cacheFeature,
  careFeature,
  componentsFeature,
  contextFeature,
  deliveryFeature,
  harnessFeature,
  identityFeature,
  membersFeature,
  operationsFeature,
  reviewFeature,
  savingsFeature,
  sessionsFeature,
  teamViewsFeature,
  toolsFeature,
] as const;

type Methods = ReturnType<(typeof FEATURES)[number]>['methods'];
/** The methods of all features together. */
export type FeatureMethods = AllOf<Methods>;
type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
