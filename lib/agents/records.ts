// What the analysis of a session starts from: its events in time order, each real one once.
import { type SQL, sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { threads, toolCalls } from '@/db/schema';
import { countWhile, groupBy } from '@/lib/core/collections';
import type { Fact } from '@/lib/core/facts';
import { among, readMoves } from '@/lib/rollups/aliases';
import { onceEach, requestsOnce, signalsOnce } from '@/lib/rollups/once-each';
import { readRows } from '@/lib/rollups/read-rows';

export type Placed = Pick<Fact<'signals'>, 'session' | 'thread' | 'at' | 'branch' | 'model'>;

const REQUEST_FIELDS = [
  ...['model', 'purpose', 'speed', 'tier', 'region', 'skill', 'final'],
  ...['input', 'cacheRead', 'cacheWrite', 'cacheWrite1h', 'output', 'prompt'],
] as const;
const SIGNAL_FIELDS = ['kind', 'code', 'subject', 'amount'] as const;

export type RequestRecord = Placed &
  Pick<Fact<'requests'>, (typeof REQUEST_FIELDS)[number]> & { costNanoUsd: number | null };
export type CallRecord = Pick<Fact<'toolCalls'>, 'session' | 'thread' | 'at' | 'tool' | 'outcome'>;
export type SignalRecord = Placed & Pick<Fact<'signals'>, (typeof SIGNAL_FIELDS)[number]>;

export interface SessionRecord {
  session: string;
  requests: RequestRecord[];
  calls: CallRecord[];
  signals: SignalRecord[];
  threads: Pick<Fact<'threads'>, 'thread' | 'agent' | 'parent'>[];
}

const bySession = <Row extends { session: string }>(rows: Row[]): Map<string, Row[]> =>
  groupBy(rows, ({ session }) => session);

/** A parent can be a span, whose aliases lead to the agent that it ran in. */
async function loadThreads(db: Db, sessions: string[]): Promise<Fact<'threads'>[]> {
  const rows = await db.select().from(threads).where(among(sessions));
  if (rows.every(({ parent }) => parent === null)) return rows;
  const { moves } = await readMoves(db, sessions);
  const moved = new Map(moves.map((move) => [`${move.session}\0${move.thread}`, move.toThread]));
  return rows.map((row) => ({ ...row, parent: moved.get(`${row.session}\0${row.parent}`) ?? row.parent }));
}

/** Only delegation is judged by tool calls, so a derivation can leave out those of sessions with one thread. */
export async function loadRecords(db: Db, sessions: string[], calls: 'all' | 'of-teams'): Promise<SessionRecord[]> {
  const chosen = among(sessions);
  const read = async <Row extends CallRecord | Placed>(events: SQL, fields: string[]): Promise<Map<string, Row[]>> =>
    bySession(await readRows<Row>(db, sql`${events} events`, ['session', 'thread', 'at', ...fields]));

  const requests = await read<RequestRecord>(requestsOnce(chosen), ['id', 'branch', ...REQUEST_FIELDS, 'costNanoUsd']);
  const callers = sessions.filter((id) => calls === 'all' || requests.get(id)?.some(({ thread }) => thread !== ''));
  const callsOf = await read<CallRecord>(onceEach(toolCalls, 'tool', among(callers)), ['tool', 'outcome']);
  const signals = await read<SignalRecord>(signalsOnce(chosen), ['id', 'branch', 'model', ...SIGNAL_FIELDS]);
  const threadsOf = bySession(await loadThreads(db, sessions));
  return sessions.map((session) => ({
    session,
    requests: requests.get(session) ?? [],
    calls: callsOf.get(session) ?? [],
    signals: signals.get(session) ?? [],
    threads: threadsOf.get(session) ?? [],
  }));
}

/** How many things a signal stands for. Other kinds use their amount for something else, such as a limit. */
export function weightOf({ kind, amount }: SignalRecord): number {
  return kind === 'message-delivered' || kind === 'message-dropped' ? (amount ?? 1) : 1;
}

/** How many of the events, which are in time order, happened at or before a moment. */
export function countUpTo(events: readonly { at: number }[], at: number): number {
  return countWhile(events, (event) => event.at <= at);
}
