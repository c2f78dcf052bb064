import { and, eq, gt, isNotNull, or } from 'drizzle-orm';
import { upsertRows } from '@/db/bulk';
import type { Db } from '@/db/client';
import { harnessFolders as folders } from '@/db/schema';
import type { KnownFolder, SeenFolder } from '@/lib/core/batch';
import { compareText } from '@/lib/core/collections';
import { DAY_MS } from '@/lib/core/durations';
import { readErased } from '@/lib/tombstones/erased';

/** A project with no session for this long is no longer watched. */
const FORGOTTEN_MS = 90 * DAY_MS;
const KEY = ['machine', 'path'];

export function noteSeen(tx: Db, machine: string, seen: SeenFolder[]): Promise<void> {
  const seenAt = Date.now();
  const rows = [...new Map(seen.map(({ path, person }) => [path, { machine, path, person, seenAt }])).values()];
  return upsertRows(
    tx,
    folders,
    KEY,
    rows.sort((a, b) => compareText(a.path, b.path)),
  );
}

export async function noteScanned(db: Db, machine: string, folder: KnownFolder): Promise<void> {
  if ((await readErased(db)).bars(folder.person)) return;
  // A session may have been seen while the scan ran.
  const { seenAt: _, ...set } = folder;
  await db
    .insert(folders)
    .values({ ...folder, machine })
    .onConflictDoUpdate({ target: [folders.machine, folders.path], set });
}

export async function readFolders(db: Db, machine: string): Promise<KnownFolder[]> {
  const live = or(isNotNull(folders.user), gt(folders.seenAt, Date.now() - FORGOTTEN_MS));
  const rows = await db
    .select()
    .from(folders)
    .where(and(eq(folders.machine, machine), live))
    .orderBy(folders.path);
  return rows.map(({ machine: _, ...folder }) => folder);
}
