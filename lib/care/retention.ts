// A session is frozen whole, once its last event lies before the line: its derived rows stay and its events go.

import { and, eq, gte, lt, max, min, sql } from 'drizzle-orm';
import { appendRows, arrayOf } from '@/db/bulk';
import { type Db, inTransaction, rowsOf } from '@/db/client';
import { preferIndexes } from '@/db/planner';
import { disputedEvents, frozenSessions, receipts, sessionRevisions, staleSessions, usageSlots } from '@/db/schema';
import type { Retention, RetentionPreview } from '@/lib/core/answers';
import { SLOT_MS } from '@/lib/core/calendar';
import { sumOf } from '@/lib/core/collections';
import { EVENT_KINDS, type EventKind } from '@/lib/core/facts';
import { instant } from '@/lib/core/instants';
import { REFUSED_AS } from '@/lib/ingest/admission';
import { among } from '@/lib/rollups/aliases';
import { behind, type Derivation } from '@/lib/rollups/derived';
import { tableOf } from '@/lib/store/store-facts';
import { lineFor, readSetting, soundLine } from './line';
import { inSteps, pauseWriters, removeEvents } from './removal';

interface Tally {
  session: string;
  kind: EventKind;
  events: number;
  lastAt: number;
}

export async function readRetention(db: Db): Promise<Retention> {
  const { days, frozenBefore } = await readSetting(db);
  const refused = await db.select().from(receipts).where(eq(receipts.reason, REFUSED_AS.expired));
  return {
    days,
    frozenBefore: frozenBefore > 0 ? instant(frozenBefore) : null,
    frozenSessions: await db.$count(frozenSessions),
    refused: sumOf(refused, ({ records }) => records),
  };
}

/** The sessions that are not frozen, and made no request since the line. */
async function quietSince(db: Db, line: number): Promise<string[]> {
  const recent = await db
    .selectDistinct({ session: usageSlots.session })
    .from(usageSlots)
    .where(gte(usageSlots.slot, line / SLOT_MS));
  const active = new Set(recent.map(({ session }) => session));
  const open = await rowsOf<{ session: string }>(
    db,
    sql`select session from ${sessionRevisions} except select session from ${frozenSessions} order by 1`,
  );
  return open.map(({ session }) => session).filter((session) => !active.has(session));
}

/** The events of those sessions that have some, and none since the line. */
async function expiredAmong(tx: Db, sessions: string[], line: number): Promise<Tally[]> {
  await preferIndexes(tx);
  const parts = EVENT_KINDS.map(
    (kind) => sql`select session, ${kind}::text as kind, count(*)::int as events, max(at)::float8 as "lastAt"
      from ${tableOf(kind)} where ${among(sessions)} group by session`,
  );
  const tallies = await rowsOf<Tally>(tx, sql.join(parts, sql` union all `));
  const alive = new Set(tallies.filter(({ lastAt }) => lastAt >= line).map(({ session }) => session));
  return tallies.filter(({ session }) => !alive.has(session));
}

const sessionsOf = (rows: { session: string }[]): string[] => [...new Set(rows.map(({ session }) => session))];

export async function previewRetention(db: Db, days: number, now: number): Promise<RetentionPreview> {
  const line = Math.max(soundLine(await readSetting(db), now), lineFor(days, now));
  const going: Tally[] = [];
  for (const some of inSteps(await quietSince(db, line))) {
    going.push(...(await db.transaction((tx) => expiredAmong(tx, some, line))));
  }
  const count = (kind?: EventKind): number => sumOf(going, (row) => (row.kind === (kind ?? row.kind) ? row.events : 0));
  const straddling = await db
    .select({ session: usageSlots.session })
    .from(usageSlots)
    .groupBy(usageSlots.session)
    .having(and(lt(min(usageSlots.firstAt), line), gte(max(usageSlots.lastAt), line)));
  return {
    days,
    frozenBefore: instant(line),
    sessions: sessionsOf(going).length,
    requests: count('requests'),
    toolCalls: count('toolCalls'),
    otherEvents: count() - count('requests') - count('toolCalls'),
    straddling: straddling.length,
  };
}

/** Those whose rollups and derived rows all agree with their events. The others wait for the next run. */
async function upToDate(tx: Db, sessions: string[], all: Derivation[]): Promise<string[]> {
  let reached = Number.MAX_SAFE_INTEGER;
  for (const derivation of all) reached = Math.min(reached, (await behind(tx, derivation, 1))[0]?.revision ?? reached);
  const ready = await rowsOf<{ session: string }>(
    tx,
    sql`select session from ${sessionRevisions} where ${among(sessions)} and revision < ${reached}
        except select session from ${staleSessions} except select session from ${frozenSessions}`,
  );
  return sessionsOf(ready);
}

async function freezeSome(tx: Db, candidates: string[], line: number, all: Derivation[]): Promise<void> {
  const { settled } = await pauseWriters(tx);
  const sessions = settled ? sessionsOf(await expiredAmong(tx, await upToDate(tx, candidates, all), line)) : [];
  if (sessions.length === 0) return;
  await removeEvents(tx, sessions, 'expired');
  // Settling a conflict would otherwise put one of these back, beside what is frozen.
  await tx.delete(disputedEvents).where(sql`${disputedEvents.heldIn} = any(${arrayOf(sessions)})`);
  const frozen = sessions.map((session) => ({ session }));
  await appendRows(tx, frozenSessions, frozen);
}

export interface Freezing {
  derivations: Derivation[];
  /** Runs between steps. */
  upkeep(): Promise<void>;
  signal?: AbortSignal;
}

/** The derivations should have caught up. It can be cut short, and run by several servers at once. */
export async function freezeBefore(db: Db, line: number, { derivations, upkeep, signal }: Freezing): Promise<void> {
  for (const some of inSteps(await quietSince(db, line))) {
    if (signal?.aborted) return;
    await inTransaction(db, (tx) => freezeSome(tx, some, line, derivations));
    await upkeep();
  }
}
