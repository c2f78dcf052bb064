// The right that each route and page needs. One that is missing here is refused to all but the operator.
import type { Right } from './access';

const ROUTES: Record<Right, string[]> = {
  open: ['GET health', 'GET ready'],
  receive: ['POST requests', 'POST hooks/claude-code', 'POST hooks/codex', 'POST hooks/gemini'],
  collect: ['GET hello', 'POST facts', 'POST inventories'],
  read: [
    ...['openapi.json', 'status', 'metrics', 'usage', 'prices', 'sources', 'coverage', 'machines', 'team'],
    ...['agents', 'runs', 'agent-flags', 'loops', 'teams', 'interruptions', 'plan-limits', 'work-costs'],
    ...['sessions', 'session', 'timeline'],
    ...['cache-misses', 'cache-reuse', 'cache-lifetimes', 'missed-requests'],
    ...['context', 'occupancy', 'compactions', 'compaction-points', 'context-parts', 'context-peaks', 'tool-carry'],
    ...['tools', 'confusion', 'tool-overlaps'],
    ...['components', 'component', 'verdicts', 'decisions', 'retirements', 'checks', 'inventory', 'skill-triggers'],
    ...['alerts', 'alert-rules', 'budgets', 'silences', 'review', 'review/schedule', 'savings', 'bill'],
    ...['privacy', 'quiet', 'views'],
  ].map((name) => `GET ${name}`),
  account: ['GET keys', 'POST keys', 'DELETE keys', 'POST views', 'PATCH views', 'DELETE views'],
  act: ['POST decisions', 'POST acknowledgements', 'POST silences', 'DELETE silences'],
  admin: [
    ...['PUT prices', 'PUT privacy', 'PUT team', 'PATCH review/schedule', 'POST review/send'],
    ...['POST alert-rules', 'PATCH alert-rules', 'DELETE alert-rules'],
    ...['GET channels', 'POST channels', 'PATCH channels', 'DELETE channels', 'POST channels/test'],
    ...['GET deliveries', 'POST deliveries/retry'],
    ...['GET bill-sources', 'DELETE bill-sources', 'PUT bill-keys', 'DELETE bill-keys'],
    ...['POST bill-exports', 'POST bill-pulls'],
    ...['GET people', 'PATCH people', 'DELETE accounts', 'GET audit'],
    ...['GET conflicts', 'POST settlements'],
    ...['GET backups', 'POST backups', 'GET retention', 'GET retention/preview', 'PUT retention'],
    ...['GET erasures', 'GET erasures/preview', 'POST erasures', 'POST readmissions'],
    ...['GET invitations', 'POST invitations', 'DELETE invitations', 'POST recoveries'],
  ],
  operate: ['POST tickets', 'POST scans', 'GET harness-folders', 'PUT harness-folders'],
};

/** A page has the right of the longest path here that it lies under. */
const PAGES: Partial<Record<Right, string[]>> = {
  open: ['/sign-in', '/join', '/_next/static', '/icon.svg'],
  read: [
    ...['/', '/breakdown', '/agents', '/cache', '/context', '/tools', '/components', '/sessions'],
    ...['/review', '/alerts', '/bill', '/sources', '/settings', '/team', '/views'],
  ],
  account: ['/settings/account'],
  admin: [
    '/alerts/channels',
    '/review/schedule',
    '/bill/sources',
    '/settings/people',
    '/settings/audit',
    '/settings/data',
    '/settings/conflicts',
  ],
};

const byName = (rules: Partial<Record<Right, string[]>>): Map<string, Right> =>
  new Map(Object.entries(rules).flatMap(([right, names]) => names.map((name) => [name, right as Right])));

export const ROUTE_RULES = byName(ROUTES);
const PAGE_RULES = byName(PAGES);

/** The route is `METHOD name`. */
export const rightForRoute = (route: string): Right => ROUTE_RULES.get(route) ?? 'operate';

/** Undefined for a path under no section. It takes the path as it will be routed: decoded, with single slashes. */
export function rightForPage(path: string): Right | undefined {
  for (let under = path; under; under = under.slice(0, under.lastIndexOf('/'))) {
    const right = PAGE_RULES.get(under);
    if (right) return right;
  }
  return undefined;
}
