import { randomUUID } from 'node:crypto';
import { desc, eq } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { auditLog } from '@/db/schema';
import type { AuditRow, List } from '@/lib/core/answers';
import { instant } from '@/lib/core/instants';
import type { Page } from '@/lib/core/query';
import { cleanName } from '@/lib/core/text';

export interface Action {
  actor: string;
  action: string;
  /** The request's parameters and body. */
  given: Record<string, unknown>;
}

/** An allow-list, because requests also carry passwords, keys and webhook addresses. */
const RECORDED = new Set(
  'id name kind email person team role scope shared makeAdmin enabled action project provider timeZone days limitPersonFigures holder session sessions commit'.split(
    ' ',
  ),
);

function detailOf(given: Action['given']): string {
  const shown = Object.entries(given).filter(
    ([field, value]) => RECORDED.has(field) && (value === null || typeof value !== 'object'),
  );
  return shown.map(([field, value]) => `${field}: ${cleanName(String(value ?? '')) || 'none'}`).join(', ');
}

const entryOf = ({ actor, action, given }: Action): typeof auditLog.$inferInsert => ({
  id: randomUUID(),
  at: Date.now(),
  actor: cleanName(actor),
  action,
  detail: detailOf(given),
});

/** For a change that the server made by itself, because of what somebody sent. */
export async function recordDone(db: Db, action: Action): Promise<void> {
  await db.insert(auditLog).values({ ...entryOf(action), succeeded: true });
}

/** The entry is written first, so that nothing is done without one. */
export async function audited<Result>(db: Db, action: Action, work: () => Promise<Result>): Promise<Result> {
  const entry = entryOf(action);
  await db.insert(auditLog).values(entry);
  let succeeded = false;
  try {
    const result = await work();
    succeeded = true;
    return result;
  } finally {
    await db.update(auditLog).set({ succeeded }).where(eq(auditLog.id, entry.id));
  }
}

export async function readAudit(db: Db, page?: Page): Promise<List<AuditRow>> {
  const entries = db.select().from(auditLog).orderBy(desc(auditLog.at), auditLog.id);
  const rows = await (page ? entries.limit(page.limit).offset(page.offset ?? 0) : entries);
  return {
    rows: rows.map(({ id, at, ...row }) => ({ at: instant(at), ...row })),
    total: await db.$count(auditLog),
  };
}
