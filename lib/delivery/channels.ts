import { randomUUID } from 'node:crypto';
import { and, eq, sql } from 'drizzle-orm';
import { type Db, inTransaction } from '@/db/client';
import { channels, outbox } from '@/db/schema/delivery';
import { UserError } from '@/lib/core/errors';
import { DEFAULT_SUBSCRIPTION } from '@/lib/core/notices';
import { validate } from '@/lib/core/validate';
import { channelChangeSchema, completeTarget, newChannelSchema } from './channel-input';
import type { TargetGuard } from './guard';
import { hostOf, shownServer, type Target } from './target';

const MOST_CHANNELS = 50;

export type Channel = Omit<typeof channels.$inferSelect, 'target'> & { target: Target };

export async function storedChannel(db: Db, id: string): Promise<Channel> {
  const [channel] = await db.select().from(channels).where(eq(channels.id, id));
  if (!channel) throw new UserError('There is no such channel. It may have been removed.');
  return channel as Channel;
}

async function checked(guard: TargetGuard, target: Target): Promise<Target> {
  await guard.check(hostOf(target), shownServer(target));
  return target;
}

export async function addChannel(db: Db, guard: TargetGuard, input: unknown): Promise<string> {
  const { name, enabled = true, wants, target } = validate(newChannelSchema, input);
  if ((await db.$count(channels)) >= MOST_CHANNELS) {
    throw new UserError(`There are ${MOST_CHANNELS} channels already. Remove one first.`);
  }
  const id = randomUUID();
  await db.insert(channels).values({
    id,
    name,
    enabled,
    createdAt: Date.now(),
    heldUntil: 0,
    wants: { ...DEFAULT_SUBSCRIPTION, ...wants },
    target: await checked(guard, completeTarget(target)),
  });
  return id;
}

/** What the input leaves out stays. Waiting messages are tried at once, since the change may be their cure. */
export async function changeChannel(db: Db, guard: TargetGuard, id: string, input: unknown): Promise<void> {
  const change = validate(channelChangeSchema, input);
  const stored = await storedChannel(db, id);
  const target = change.target && (await checked(guard, completeTarget(change.target, stored.target)));
  const heldUntil = target && sql`case when ${channels.heldBy} is null then 0 else ${channels.heldUntil} end`;
  await db
    .update(channels)
    .set({ ...change, wants: { ...stored.wants, ...change.wants }, target, heldUntil })
    .where(eq(channels.id, id));
  await hurry(db, id);
}

export async function hurry(db: Db, channel: string): Promise<void> {
  await db
    .update(outbox)
    .set({ dueAt: Date.now() })
    .where(and(eq(outbox.channel, channel), eq(outbox.state, 'pending')));
}

/** Its log and its waiting messages go with it. */
export async function removeChannel(db: Db, id: string): Promise<void> {
  await storedChannel(db, id);
  await inTransaction(db, async (tx) => {
    await tx.delete(channels).where(eq(channels.id, id));
    await tx.delete(outbox).where(eq(outbox.channel, id));
  });
}
