import { searchParamsOf } from '@/lib/core/params';
import { DIMENSION_LABELS } from './labels';

/** A page and its URL parameters. */
export interface Place {
  path: string;
  params: URLSearchParams;
}

/** New values per parameter. Null removes one. */
export type Changes = Record<string, string | string[] | null>;
export type SearchParams = Record<string, string | string[] | undefined>;

const CARRIED = new Set(['period', 'from', 'to', 'compare', 'tz', ...Object.keys(DIMENSION_LABELS)]);
export const NO_FILTERS: Changes = Object.fromEntries(Object.keys(DIMENSION_LABELS).map((name) => [name, null]));

export function placeOf(path: string, searchParams: SearchParams): Place {
  return { path, params: searchParamsOf(searchParams) };
}

function link(from: Place, path: string, keep: (name: string) => boolean, changes: Changes): string {
  const params = new URLSearchParams([...from.params].filter(([name]) => keep(name) && !Object.hasOwn(changes, name)));
  for (const [name, values] of Object.entries(changes)) {
    for (const value of [values ?? []].flat()) params.append(name, value);
  }
  const search = params.toString();
  return search ? `${path}?${search}` : path;
}

/** The same page about other data, so its lists start over and its selection is dropped. */
export function linkHere(place: Place, changes: Changes): string {
  return link(place, place.path, (name) => name !== 'thread' && !/page$/i.test(name), changes);
}

/** The same page about the same data: another stretch of a list, or another selection. */
export function linkWithin(place: Place, changes: Changes): string {
  return link(place, place.path, () => true, changes);
}

/** Another page, with the same period, zone and filters. */
export function linkTo(place: Place, path: string, changes: Changes = {}): string {
  return link(place, path, (name) => CARRIED.has(name), changes);
}

export function linkToSession(place: Place, session: string, thread?: string): string {
  return linkTo(place, `/sessions/${encodeURIComponent(session)}`, { thread: thread ?? null });
}

/** Adds a filter's value or, if it is there, takes it away. */
export function toggleFilter(place: Place, name: string, value: string): string {
  const values = place.params.getAll(name);
  const toggled = values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
  return linkHere(place, { [name]: toggled });
}

export function csvLink(route: string, params = new URLSearchParams(), changes: Changes = {}): string {
  return linkWithin({ path: `/api/v1/${route}`, params }, { ...changes, format: 'csv' });
}
