import type { ReviewQuery } from '../answers';
import { isTimeUnit, parseQuery } from '../query';

/** The week is the period, so days and other time filters are left out. */
export function parseReviewQuery(params: URLSearchParams): ReviewQuery {
  const named = [...params].filter(([name]) => !isTimeUnit(name) && name !== 'from' && name !== 'to');
  const { filters } = parseQuery(new URLSearchParams(named), 'UTC');
  return { week: params.get('week') || undefined, tz: params.get('tz') || undefined, filters };
}
