// What a rule makes of the facts. A finding has no memory: `record.ts` matches it with the stored alert.
import type { alerts } from '@/db/schema';
import { FRESH_MINUTES } from '@/lib/core/alerts/kinds';
import type { AlertLabels, RuleScope } from '@/lib/core/answers';
import { MINUTE_MS } from '@/lib/core/durations';
import { searchParamsOf } from '@/lib/core/params';

export const FRESH_MS = FRESH_MINUTES * MINUTE_MS;
/** A sender's clock may be this far ahead before its events count as dated in the future. */
export const SKEW_MS = 2 * MINUTE_MS;

export type StoredAlert = typeof alerts.$inferSelect;
export type Memory = Pick<
  StoredAlert,
  'acknowledgedAt' | 'notifiedAt' | 'notifiedLevel' | 'notifiedUpTo' | 'announced'
>;
export type Finding = Omit<StoredAlert, keyof Memory | 'id' | 'rule' | 'kind' | 'withdrawn'>;

export const NO_LABELS: AlertLabels = {
  client: null,
  project: null,
  person: null,
  team: null,
  agent: null,
  model: null,
  session: null,
};

export const isFresh = (at: number, now: number): boolean => at >= now - FRESH_MS && at <= now + SKEW_MS;

/** The value that all share, or null. */
export function shared(values: (string | null)[]): string | null {
  return new Set(values).size === 1 ? (values[0] ?? null) : null;
}

export function labelsOfScope({ project = [], person = [], team = [], agent = [] }: RuleScope): AlertLabels {
  return { ...NO_LABELS, project: shared(project), person: shared(person), team: shared(team), agent: shared(agent) };
}

export function pathWith(path: string, params: Record<string, string | string[] | null | undefined>): string {
  const search = searchParamsOf(params);
  return search.size > 0 ? `${path}?${search}` : path;
}
