import { hash } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { arrayOf } from '@/db/bulk';
import { type Db, rowsOf } from '@/db/client';
import { tombstones } from '@/db/schema';
import type { EventKind } from '@/lib/core/facts';

export type Cause = 'expired' | 'erased';

/** Stored for good, so this must never change. */
export function markOf(kind: EventKind | 'session' | 'file' | 'person', ...key: string[]): string {
  return hash('sha256', [kind, ...key].join('\0'), 'buffer')
    .readBigInt64BE()
    .toString();
}

/** Addresses are the same in any case. */
export const personMark = (name: string): string => markOf('person', name.includes('@') ? name.toLowerCase() : name);

export async function bury(tx: Db, marks: string[], cause: Cause): Promise<void> {
  if (marks.length === 0) return;
  await tx.execute(sql`insert into ${tombstones} (mark, erased)
    select unnest(${arrayOf(marks, 'bigint')}), ${cause === 'erased'} on conflict do nothing`);
}

export async function buriedAmong(db: Db, marks: string[]): Promise<Map<string, Cause>> {
  if (marks.length === 0) return new Map();
  const found = await rowsOf<{ mark: string; erased: boolean }>(
    db,
    sql`select mark::text, erased from ${tombstones} where mark = any(${arrayOf(marks, 'bigint')})`,
  );
  return new Map(found.map(({ mark, erased }) => [mark, erased ? 'erased' : 'expired']));
}
