import { sql } from 'drizzle-orm';
import { arrayOf, insertRows, upsertRows } from '@/db/bulk';
import { type Db, inTransaction } from '@/db/client';
import { receipts, sessions, sourceFiles } from '@/db/schema';
import type { Batch, Receipt } from '@/lib/core/batch';
import { compareText, groupBy, sumOf } from '@/lib/core/collections';
import type { Facts } from '@/lib/core/facts';
import { noteSeen } from '@/lib/harness/folders';
import { attribute } from '@/lib/identity/attribute';
import { noteMachine } from '@/lib/identity/machines';
import { storeOwned, withoutCopyNames } from '@/lib/identity/store-owned';
import { actorOf, type Uploader } from '@/lib/identity/uploader';
import { storeAll } from '@/lib/store/store-all';
import { admit } from './admission';
import { withoutFutureDates } from './future';

/** A tentative alias is kept only within a session that is otherwise known. */
async function worthKeeping(tx: Db, { aliases, sessions: described }: Facts): Promise<Facts['aliases']> {
  const doubtful = aliases.filter(({ tentative }) => tentative).map(({ session }) => session);
  if (doubtful.length === 0) return aliases;
  const stored = await tx
    .select({ session: sessions.session })
    .from(sessions)
    .where(sql`${sessions.session} = any(${arrayOf(doubtful)})`);
  const known = new Set([...stored, ...described].map(({ session }) => session));
  return aliases.filter(({ tentative, session }) => !tentative || known.has(session));
}

async function attributed(tx: Db, sent: Facts, uploader?: Uploader): Promise<Facts> {
  const kept = { ...sent, aliases: await worthKeeping(tx, sent) };
  return uploader ? withoutCopyNames(await attribute(tx, uploader, kept)) : kept;
}

async function countReceipts(tx: Db, machine: string, delivered: Receipt[]): Promise<void> {
  const lastAt = Date.now();
  const byKey = groupBy(delivered, ({ client, channel, reason }) => `${client}\0${channel}\0${reason}`);
  const rows = [...byKey]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, group]) => ({ ...group[0], machine, lastAt, records: sumOf(group, ({ records }) => records) }));
  if (rows.length === 0) return;
  await tx.execute(sql`${insertRows(receipts, rows)} on conflict (machine, client, channel, reason)
    do update set records = receipts.records + excluded.records, last_at = excluded.last_at`);
}

/** Every fact passes here, whichever way it came in. */
async function writeBatch(tx: Db, machine: string, sent: Batch, uploader?: Uploader): Promise<void> {
  const dated = await withoutFutureDates(tx, sent);
  const batch = await admit(tx, machine, { ...dated, facts: await attributed(tx, dated.facts, uploader) });
  const { facts, checkpoints, receipts = [], folders = [] } = batch;
  await (uploader ? storeOwned(tx, actorOf(uploader), facts) : storeAll(tx, facts));
  if (uploader) await noteMachine(tx, uploader);
  await countReceipts(tx, machine, receipts);
  await noteSeen(tx, machine, folders);

  const readAt = Date.now();
  const files = checkpoints.map((checkpoint) => ({ ...checkpoint, machine, readAt }));
  await upsertRows(tx, sourceFiles, ['machine', 'path'], files);
}

/** Merges, prices and commits a batch with its checkpoints, all or nothing. Replaying it changes nothing. */
export function ingest(db: Db, machine: string, batch: Batch, uploader?: Uploader): Promise<void> {
  return inTransaction(db, (tx) => writeBatch(tx, machine, batch, uploader));
}
