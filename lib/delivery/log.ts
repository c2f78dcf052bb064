// What may be shown of channels and their messages.
import { and, count, desc, eq, isNotNull, lt, notExists, sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { channels, notices, outbox } from '@/db/schema/delivery';
import type { ChannelRow, DeliveryReads, DeliveryRow, List, MailSettings, Notice } from '@/lib/core/answers';
import { DAY_MS } from '@/lib/core/durations';
import { instant, instantOrNull } from '@/lib/core/instants';
import type { Page } from '@/lib/core/query';
import { shownServer, type Target } from './target';

const KEPT_MS = 90 * DAY_MS;

function mailSettingsOf(target: Target): MailSettings | null {
  if (target.type !== 'email') return null;
  const { host, port, security, user, from, to } = target;
  return { host, port, security, user, from, to };
}

export async function readChannels(db: Db): Promise<List<ChannelRow>> {
  const ofChannel = eq(outbox.channel, channels.id);
  const latest = db
    .select({ at: outbox.triedAt, state: outbox.state, problem: outbox.problem })
    .from(outbox)
    .where(and(ofChannel, isNotNull(outbox.triedAt)))
    .orderBy(desc(outbox.triedAt))
    .limit(1)
    .as('latest');
  const pending = db.$count(outbox, and(ofChannel, eq(outbox.state, 'pending')));
  const found = await db
    .select({ channel: channels, pending, at: latest.at, state: latest.state, problem: latest.problem })
    .from(channels)
    .leftJoinLateral(latest, sql`true`)
    .orderBy(channels.createdAt, channels.id);
  const rows = found.map(({ channel: { id, name, enabled, wants, ...rest }, pending, at, state, problem }) => {
    const target = rest.target as Target;
    const mail = mailSettingsOf(target);
    const destination = mail ? mail.to.join(', ') : shownServer(target);
    const last = at && state ? { at: instant(at), state, problem } : null;
    return { id, name, type: target.type, enabled, wants, destination, mail, pending, last };
  });
  return { rows, total: rows.length };
}

type Only = Parameters<DeliveryReads['deliveries']>[0] & { id?: string };

export async function readDeliveries(db: Db, only: Only, page?: Page): Promise<List<DeliveryRow>> {
  const topic = sql<Notice['topic']>`${notices.notice}->>'topic'`;
  const wanted = and(
    only.id ? eq(outbox.id, only.id) : undefined,
    only.channel ? eq(outbox.channel, only.channel) : undefined,
    only.state && eq(outbox.state, only.state),
    only.topic && eq(topic, only.topic),
  );
  const [ofNotice, ofChannel] = [eq(notices.key, outbox.notice), eq(channels.id, outbox.channel)];
  const [title, path] = [sql<string>`${notices.notice}->>'title'`, sql<string>`${notices.notice}->>'path'`];
  const found = await db
    .select({ row: outbox, channelName: channels.name, enabled: channels.enabled, topic, title, path })
    .from(outbox)
    .innerJoin(notices, ofNotice)
    .innerJoin(channels, ofChannel)
    .where(wanted)
    .orderBy(desc(outbox.position))
    .limit(page?.limit ?? 1e9)
    .offset(page?.offset ?? 0);
  const [all] = await db
    .select({ total: count() })
    .from(outbox)
    .innerJoin(notices, ofNotice)
    .innerJoin(channels, ofChannel)
    .where(wanted);
  const rows = found.map(({ row: { id, channel, state, attempts, problem, ...times }, enabled, ...about }) => ({
    id,
    channel,
    ...about,
    state,
    attempts,
    problem,
    createdAt: instant(times.createdAt),
    triedAt: instantOrNull(times.triedAt),
    nextAt: state === 'pending' && enabled ? instant(times.dueAt) : null,
  }));
  return { rows, total: all?.total ?? 0 };
}

export async function pruneLog(db: Db): Promise<void> {
  const before = Date.now() - KEPT_MS;
  await db.delete(outbox).where(lt(outbox.createdAt, before));
  const needed = db.select({ id: outbox.id }).from(outbox).where(eq(outbox.notice, notices.key));
  await db.delete(notices).where(and(lt(notices.createdAt, before), notExists(needed)));
}
