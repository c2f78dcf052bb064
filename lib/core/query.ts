import { bucketNamed, checkZone, TIME_UNITS, type TimeUnit } from './calendar';
import { ATTRIBUTES, DIMENSIONS, HIDDEN } from './dimensions';
import { UserError } from './errors';

export { ATTRIBUTES, DIMENSIONS, HIDDEN };
export type Attribute = (typeof ATTRIBUTES)[number];
export type Dimension = (typeof DIMENSIONS)[number];

export type { Labels } from './answers';

/** The filter value that selects rows where the attribute is unknown (null in answers). */
export const NONE = '(none)';

/** Which facts a read covers. Values of one filter are alternatives; all filters must hold. */
export interface Query {
  from?: string;
  to?: string;
  tz: string;
  filters: Partial<Record<Dimension, string[]>>;
  /** Set by the limit on per-person figures. Groups of other people, and other teams, become one group, `HIDDEN`. */
  shown?: { person: string | null; teams: string[] };
}

/** A stretch of a long list. Without one, a read returns every row. */
export interface Page {
  limit: number;
  offset?: number;
}

export function isTimeUnit(dimension: string): dimension is TimeUnit {
  return (TIME_UNITS as readonly string[]).includes(dimension);
}

export function parseQuery(params: URLSearchParams, defaultZone: string): Query {
  const tz = checkZone(params.get('tz') || defaultZone);
  const [from, to] = ['from', 'to'].map((name) => {
    const day = params.get(name);
    return day ? bucketNamed(day, 'day', tz).label : undefined;
  });
  if (from && to && from > to) throw new UserError(`The period starts (${from}) after it ends (${to}). Swap the days.`);

  const filters: Query['filters'] = {};
  for (const dimension of DIMENSIONS) {
    const values = params.getAll(dimension).filter(Boolean);
    if (values.some((value) => value.includes('\0'))) throw new UserError(`The ${dimension} filter holds a NUL.`);
    if (isTimeUnit(dimension)) for (const value of values) bucketNamed(value, dimension, tz);
    if (values.length > 0) filters[dimension] = values;
  }
  return { from, to, tz, filters };
}

/** The inverse of `parseQuery`. */
export function queryParams({ from, to, tz, filters }: Query): URLSearchParams {
  const params = new URLSearchParams({ ...(from && { from }), ...(to && { to }), tz });
  for (const [dimension, values] of Object.entries(filters)) {
    for (const value of values) params.append(dimension, value);
  }
  return params;
}

export function parseDimensions(list: string): Dimension[] {
  const names = new Set(list.split(',').map((name) => name.trim().toLowerCase()));
  names.delete('');
  return [...names].map((name) => {
    const dimension = DIMENSIONS.find((known) => known === name);
    if (!dimension) throw new UserError(`"${name}" is not a dimension. Choose from ${DIMENSIONS.join(', ')}.`);
    return dimension;
  });
}
