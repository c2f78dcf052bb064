import { AGENTS_ROUTES } from './agents';
import { ALERTS_ROUTES } from './alerts';
import { BILLING_ROUTES } from './billing';
import { CACHE_ROUTES } from './cache';
import { CARE_ROUTES } from './care';
import { COMPONENTS_ROUTES } from './components';
import { CONTEXT_ROUTES } from './context';
import { DELIVERY_ROUTES } from './delivery';
import { HARNESS_ROUTES } from './harness';
import { IDENTITY_ROUTES } from './identity';
import { MEMBER_ROUTES } from './members';
import { REVIEW_ROUTES } from './review';
import type { Routes } from './route';
import { SAVINGS_ROUTES } from './savings';
import { SESSIONS_ROUTES } from './sessions';
import { TEAM_VIEW_ROUTES } from './teams';
import { TOOLS_ROUTES } from './tools';
import { USAGE_ROUTES } from './usage';

/** Under their headings in the OpenAPI document. */
export const FEATURE_TOPICS: Record<string, Routes> = {
  Usage: USAGE_ROUTES,
  Sessions: SESSIONS_ROUTES,
  Agents: AGENTS_ROUTES,
  Cache: CACHE_ROUTES,
  Context: CONTEXT_ROUTES,
  Tools: TOOLS_ROUTES,
  Savings: SAVINGS_ROUTES,
  'Build to Delete': COMPONENTS_ROUTES,
  Harness: HARNESS_ROUTES,
  Alerts: ALERTS_ROUTES,
  Delivery: DELIVERY_ROUTES,
  Review: REVIEW_ROUTES,
  Billing: BILLING_ROUTES,
  Members: MEMBER_ROUTES,
  Identity: IDENTITY_ROUTES,
  'Team views': TEAM_VIEW_ROUTES,
  Data: CARE_ROUTES,
};

export const FEATURE_ROUTES: Routes = Object.assign({}, ...Object.values(FEATURE_TOPICS));
