import { randomUUID } from 'node:crypto';
import { and, eq, lte } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { channels, notices, outbox } from '@/db/schema/delivery';
import type { Notice, Subscription } from '@/lib/core/answers';
import { NOTICE_SEVERITIES } from '@/lib/core/notices';

/** Wake this job once the transaction that enqueued has committed. */
export const DELIVERY_JOB = 'delivery';

type About = Pick<Notice, 'topic' | 'kind' | 'severity' | 'resolved'>;

function isWanted({ topic, kind = '', severity, resolved }: About, wants: Subscription): boolean {
  if (topic !== 'alert') return topic === 'review' && wants.review;
  if (wants.alerts === 'none' || (resolved && !wants.resolved)) return false;
  if (wants.kinds.length > 0 && !wants.kinds.includes(kind)) return false;
  return NOTICE_SEVERITIES.indexOf(severity) >= NOTICE_SEVERITIES.indexOf(wants.alerts);
}

export const newMessageId = (): string => `msg_${randomUUID()}`;

/** Returns how many messages were queued: none if the key was seen before. */
export async function enqueueFor(tx: Db, notice: Notice, messages: { id: string; channel: string }[]): Promise<number> {
  if (messages.length === 0) return 0;
  const createdAt = Date.now();
  const { key } = notice;
  const added = await tx
    .insert(notices)
    .values({ key, notice, createdAt })
    .onConflictDoNothing()
    .returning({ key: notices.key });
  if (added.length === 0) return 0;
  const waiting = { notice: key, state: 'pending' as const, attempts: 0, createdAt, dueAt: createdAt };
  await tx.insert(outbox).values(messages.map((message) => ({ ...waiting, ...message })));
  return messages.length;
}

export async function channelsWanting(db: Db, notice: About, addedBy?: number): Promise<string[]> {
  const open = await db
    .select({ id: channels.id, wants: channels.wants })
    .from(channels)
    .where(and(eq(channels.enabled, true), addedBy === undefined ? undefined : lte(channels.createdAt, addedBy)));
  return open.filter(({ wants }) => isWanted(notice, wants)).map(({ id }) => id);
}

/**
 * Queues the notice for every channel that wants it, in the caller's transaction. Returns how many those are.
 * `addedBy` leaves out the channels that were added after that instant.
 */
export async function enqueue(tx: Db, notice: Notice, addedBy?: number): Promise<number> {
  const messages = (await channelsWanting(tx, notice, addedBy)).map((channel) => ({ id: newMessageId(), channel }));
  return enqueueFor(tx, notice, messages);
}
