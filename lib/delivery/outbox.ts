// A message is marked as sent only after its receiver took it, so a crash can repeat one but never lose one.
import { and, type Column, eq, exists, gt, notBetween, or, type SQL, sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { channels, notices, outbox } from '@/db/schema/delivery';
import type { Notice } from '@/lib/core/answers';
import { DAY_MS } from '@/lib/core/durations';
import { UserError } from '@/lib/core/errors';
import type { Channel } from './channels';
import { ATTEMPT_MS, LONGEST_PAUSE_MS } from './failure';
import type { Outcome } from './senders/send';

const HOLD_MS = 2 * ATTEMPT_MS;
const FIRST_WAIT_MS = 1000;
const WAIT_GROWTH = 1.6;
const LONGEST_WAIT_MS = 600_000;
const GIVE_UP_MS = 3 * DAY_MS;

export interface Waiting {
  id: string;
  position: number;
  attempts: number;
  createdAt: number;
  notice: Notice;
}

const isPending = sql`${outbox.state} = 'pending'`;

/** No wait is that long, so a time further off was set by a clock that has since been put back. */
const hasCome = (time: Column): SQL => notBetween(time, Date.now() + 1, Date.now() + 2 * LONGEST_PAUSE_MS);

/** A hold in our own name is ours, or, in the embedded database, was left by our crash. */
const isFreeFor = (holder: string): SQL | undefined =>
  and(eq(channels.enabled, true), or(hasCome(channels.heldUntil), eq(channels.heldBy, holder)));

export async function dueChannels(db: Db, holder: string): Promise<string[]> {
  // This is asked every second, and the full question costs several times as much to build and plan.
  if ((await rowsOf(db, sql`select from ${outbox} where ${isPending} limit 1`)).length === 0) return [];
  const due = db
    .select({ id: outbox.id })
    .from(outbox)
    .where(and(eq(outbox.channel, channels.id), isPending, hasCome(outbox.dueAt)));
  const rows = await db
    .select({ id: channels.id })
    .from(channels)
    .where(and(isFreeFor(holder), exists(due)));
  return rows.map(({ id }) => id);
}

/** Takes the channel for one attempt. Undefined if another server has it, or it was paused or removed. */
export async function hold(db: Db, id: string, holder: string): Promise<Channel | undefined> {
  const [channel] = await db
    .update(channels)
    .set({ heldBy: holder, heldUntil: Date.now() + HOLD_MS })
    .where(and(eq(channels.id, id), isFreeFor(holder)))
    .returning();
  return channel as Channel | undefined;
}

export async function release(db: Db, id: string, holder: string, pauseMs: number): Promise<void> {
  await db
    .update(channels)
    .set({ heldBy: null, heldUntil: pauseMs > 0 ? Date.now() + pauseMs : 0 })
    .where(and(eq(channels.id, id), eq(channels.heldBy, holder)));
}

/** The oldest waiting message past a position. */
export async function nextWaiting(
  db: Db,
  channel: string,
  after: number,
  onlyDue: boolean,
): Promise<Waiting | undefined> {
  const { id, position, attempts, createdAt } = outbox;
  const isDue = onlyDue ? hasCome(outbox.dueAt) : undefined;
  const [waiting] = await db
    .select({ id, position, attempts, createdAt, notice: notices.notice })
    .from(outbox)
    .innerJoin(notices, eq(notices.key, outbox.notice))
    .where(and(eq(outbox.channel, channel), isPending, gt(position, after), isDue))
    .orderBy(position)
    .limit(1);
  return waiting;
}

/** Up to a fifth less at random, so that messages that failed together do not return together. */
function waitAfter(attempts: number): number {
  return Math.round(Math.min(FIRST_WAIT_MS * WAIT_GROWTH ** attempts, LONGEST_WAIT_MS) * (1 - Math.random() / 5));
}

export async function record(db: Db, waiting: Omit<Waiting, 'position'>, { failure, remark }: Outcome): Promise<void> {
  const now = Date.now();
  const over = failure?.outlook.final || waiting.notice.topic === 'test' || now - waiting.createdAt > GIVE_UP_MS;
  await db
    .update(outbox)
    .set({
      state: !failure ? 'sent' : over ? 'failed' : 'pending',
      attempts: waiting.attempts + 1,
      triedAt: now,
      dueAt: now + (failure?.outlook.pauseMs ?? waitAfter(waiting.attempts)),
      problem: failure?.message ?? remark ?? null,
    })
    .where(and(eq(outbox.id, waiting.id), sql`${outbox.state} <> 'sent'`));
}

/** Makes a waiting or failed message due now. */
export async function retry(db: Db, id: string): Promise<void> {
  const found = await db
    .update(outbox)
    .set({ state: 'pending', dueAt: Date.now() })
    .where(and(eq(outbox.id, id), sql`${outbox.state} <> 'sent'`))
    .returning({ id: outbox.id });
  if (found.length === 0) throw new UserError('That message was sent already, or is no longer in the log.');
}
