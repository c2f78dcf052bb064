// Erases a person where no column names them: in paths, messages, settings and logs.
import { and, eq, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { arrayOf } from '@/db/bulk';
import { type Db, inTransaction } from '@/db/client';
import * as tables from '@/db/schema';
import { removeRule, saveRule } from '@/lib/alerts/rules';
import { groupBy } from '@/lib/core/collections';
import { type Erased, readErased } from '@/lib/tombstones/erased';
import { isTheirs } from '@/lib/tombstones/files';
import { Mentions } from '@/lib/tombstones/mentions';
import { bury, markOf } from '@/lib/tombstones/tombstones';

const { alertRules, alerts, auditLog, componentDecisions, inventories, notices, outbox } = tables;
const { savedViews, silences, sourceFiles } = tables;

const ROWS_PER_PAGE = 1000;

/** In pages, so that neither memory nor the one connection is held by a large table. */
async function rowsWhere<Table extends PgTable>(
  db: Db,
  table: Table,
  key: (keyof Table['$inferSelect'] & string)[],
  isWanted: (row: Table['$inferSelect']) => boolean,
): Promise<Table['$inferSelect'][]> {
  const columns = sql.raw(key.join(', '));
  const wanted: Table['$inferSelect'][] = [];
  for (let after = sql`true`; ; ) {
    const page: Table['$inferSelect'][] = await db
      .select()
      .from(table as PgTable)
      .where(after)
      .orderBy(columns)
      .limit(ROWS_PER_PAGE);
    wanted.push(...page.filter(isWanted));
    const last = page[ROWS_PER_PAGE - 1];
    if (!last) return wanted;
    after = sql`(${columns}) > ${key.map((field) => last[field])}`;
  }
}

const withIds = (rows: { id: string }[]) => sql`id = any(${arrayOf(rows.map(({ id }) => id))})`;

async function scrubFiles(db: Db, erased: Erased, sessions: Mentions): Promise<void> {
  const files = await rowsWhere(db, sourceFiles, ['machine', 'path'], (file) => isTheirs(file, erased, sessions));
  for (const [machine, own] of groupBy(files, (file) => file.machine)) {
    const paths = own.map(({ path }) => path);
    await inTransaction(db, async (tx) => {
      await bury(
        tx,
        paths.map((path) => markOf('file', machine, path)),
        'erased',
      );
      await tx.delete(sourceFiles).where(and(eq(sourceFiles.machine, machine), sql`path = any(${arrayOf(paths)})`));
    });
  }
}

async function scrubInventories(db: Db, erased: Erased, names: string[]): Promise<void> {
  await db.delete(inventories).where(sql`inventory->>'person' = any(${arrayOf(names)})`);
  const owners = arrayOf(names.flatMap((name) => [name, `@${name}`]));
  const namesThem = sql`jsonb_path_query_array(inventory, '$.declarations[*].owner') ?| ${owners}`;
  await inTransaction(db, async (tx) => {
    for (const { copy, inventory, revision } of await tx.select().from(inventories).where(namesThem).for('update')) {
      const set = { inventory: erased.withoutOwners(inventory), revision: revision + 1 };
      await tx.update(inventories).set(set).where(eq(inventories.copy, copy));
    }
  });
}

/** A notice keeps its key, which is what stops a review from being sent twice. */
async function scrubNotices(db: Db, mentions: Mentions): Promise<void> {
  const found = await rowsWhere(db, notices, ['key'], ({ notice }) => mentions.foundIn(notice));
  for (const { key, notice } of found) {
    const blank = { key, topic: notice.topic, severity: notice.severity, title: '(erased)', text: '', path: '/' };
    await db.delete(outbox).where(eq(outbox.notice, key));
    await db.update(notices).set({ notice: blank }).where(eq(notices.key, key));
  }
}

/** A rule about them alone goes: without the name, it would be about everybody. */
async function scrubRules(db: Db, names: string[], mentions: Mentions): Promise<void> {
  for (const { id, rule } of await db.select().from(alertRules)) {
    const person = rule.scope.person?.filter((name) => !names.includes(name));
    const name = mentions.redact(rule.name);
    if (person?.length === rule.scope.person?.length && name === rule.name) continue;
    if (person?.length === 0 && rule.scope.person?.length) await removeRule(db, id, Date.now());
    else await saveRule(db, id, { name, scope: { ...rule.scope, ...(person && { person }) } }, Date.now());
  }
}

async function scrubSilences(db: Db, names: string[], ids: string[], mentions: Mentions): Promise<void> {
  await db
    .delete(silences)
    .where(sql`matchers->>'person' = any(${arrayOf(names)}) or matchers->>'session' = any(${arrayOf(ids)})`);
  await redact(db, silences, ['comment'], mentions);
}

/** What others wrote or did stays on record, without the name. */
async function redact<Table extends PgTable>(
  db: Db,
  table: Table,
  fields: (keyof Table['$inferSelect'] & string)[],
  mentions: Mentions,
): Promise<void> {
  type Row = Record<string, string | null>;
  const found = await rowsWhere(db, table as PgTable, ['id'], (row) =>
    mentions.foundIn(fields.map((field) => row[field])),
  );
  for (const row of found as Row[]) {
    const set = Object.fromEntries(fields.map((field) => [field, row[field] && mentions.redact(row[field])]));
    await db
      .update(table as PgTable)
      .set(set)
      .where(sql`id = ${row.id}`);
  }
}

export async function scrub(db: Db, names: string[], ids: string[]): Promise<void> {
  const [erased, mentions] = [await readErased(db), new Mentions(names, ids)];
  await scrubFiles(db, erased, new Mentions([], ids));
  await scrubInventories(db, erased, names);
  await scrubNotices(db, mentions);
  await scrubRules(db, names, mentions);
  await scrubSilences(db, names, ids, mentions);
  const about = await rowsWhere(db, alerts, ['id'], ({ subject, title, text, path, anchors }) =>
    mentions.foundIn([subject, title, text, path, anchors]),
  );
  await db.delete(alerts).where(withIds(about));
  const views = await rowsWhere(db, savedViews, ['id'], ({ path, search }) => mentions.foundIn([path, search]));
  await db.delete(savedViews).where(withIds(views));
  await redact(db, savedViews, ['name'], mentions);
  await redact(db, auditLog, ['actor', 'detail'], mentions);
  await redact(db, componentDecisions, ['decidedBy', 'note'], mentions);
}
