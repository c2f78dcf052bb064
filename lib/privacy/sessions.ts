// Somebody else's session is answered as one that does not exist.

import type { WorkRow } from '@/lib/core/answers';
import { pageOf, sumOf } from '@/lib/core/collections';
import { HIDDEN } from '@/lib/core/query';
import { printable } from '@/lib/core/text';
import { parseThreadName } from '@/lib/core/thread-names';
import { componentJudge, type PolicyOf } from './policy';
import type { Sight } from './sight';

const owns = async (sight: Sight, id: string): Promise<boolean> => (await sight.ownSessions([printable(id)])).size > 0;

export const session: PolicyOf<'session'> =
  (read, { sight }) =>
  async (id, tz) => {
    const detail = (await owns(sight, id)) ? await read(id, tz) : null;
    if (!detail) return null;
    // Two people can give their agent teams one name.
    const own = await sight.ownSessions(detail.teamSessions.map((other) => other.session));
    return { ...detail, teamSessions: detail.teamSessions.filter((other) => own.has(other.session)) };
  };

export const timeline: PolicyOf<'timeline'> =
  (read, { sight }) =>
  async (id) =>
    (await owns(sight, id)) ? read(id) : null;

export const occupancy: PolicyOf<'occupancy'> =
  (read, { sight }) =>
  async (threads) => {
    const sessionOf = (thread: string): string => parseThreadName(thread).session;
    const own = await sight.ownSessions(threads.map(sessionOf));
    return read(threads.filter((thread) => own.has(sessionOf(thread))));
  };

/** Charts count these by time, so every row stays, with nothing else in it. */
export const compactions: PolicyOf<'compactions'> =
  (read, { sight }) =>
  async (query, page) => {
    const whole = await read(await sight.vet(query), page);
    const blank = { session: HIDDEN, thread: HIDDEN, agent: HIDDEN, project: null };
    const sizes = { preTokens: null, postTokens: null, durationMs: null };
    return { ...whole, rows: whole.rows.map(({ at, trigger }) => ({ at, trigger, ...blank, ...sizes })) };
  };

/** A branch or a pull request is mostly one person's, so the others' share of them all is one row. So are their skills. */
export const workCosts: PolicyOf<'workCosts'> = (read, limit) => async (asked, by, page) => {
  const query = await limit.sight.vet(asked);
  const whole = await read(query, by);
  const isShown = by === 'skill' && (await componentJudge(limit));
  const shown = isShown
    ? whole.rows.filter(({ name }) => isShown({ kind: 'skill', name }))
    : (await read(limit.sight.own(query), by)).rows;
  const rest = (name: Exclude<keyof WorkRow, 'name' | 'project'>): number =>
    sumOf(whole.rows, (row) => row[name]) - sumOf(shown, (row) => row[name]);
  const others: WorkRow = {
    name: HIDDEN,
    project: null,
    sessions: rest('sessions'),
    costUsd: rest('costUsd'),
    requests: rest('requests'),
    unpricedRequests: rest('unpricedRequests'),
  };
  const rows = others.requests > 0 ? [others, ...shown] : shown;
  return { ...whole, rows: pageOf(rows, page), total: rows.length };
};
