import path from 'node:path';
import { and, eq, or, sql } from 'drizzle-orm';
import { arrayOf } from '@/db/bulk';
import type { Db } from '@/db/client';
import { sourceFiles as files } from '@/db/schema';
import type { FileStamp, ReadingPlan, Scan } from '@/lib/core/batch';
import { erasedAmong } from '@/lib/tombstones/files';

/** Compares a scan with the stored checkpoints. Files under its roots that it did not find are to be checked too. */
export async function planReading(db: Db, machine: string, scan: Scan): Promise<ReadingPlan> {
  const ours = eq(files.machine, machine);
  const paths = [...scan.roots, ...scan.files.map((file) => file.path)];
  const underRoots = scan.roots.map((root) => sql`starts_with(${files.path}, ${path.join(root, path.sep)})`);
  const stamps = await db
    .select({
      path: files.path,
      sizeBytes: files.sizeBytes,
      modifiedAt: files.modifiedAt,
      readerVersion: files.readerVersion,
      client: files.client,
      deleted: files.deleted,
    })
    .from(files)
    .where(and(ours, or(...underRoots, sql`${files.path} = any(${arrayOf(paths)})`)));

  const due = new Map<string, FileStamp>(scan.files.map((file) => [file.path, file]));
  const upToDate: string[] = [];
  for (const { readerVersion, client, deleted, ...stored } of stamps) {
    const found = due.get(stored.path);
    if (!found) {
      if (!deleted) due.set(stored.path, { ...stored, sizeBytes: 0 });
      continue;
    }
    const sameStamp = found.sizeBytes === stored.sizeBytes && found.modifiedAt === stored.modifiedAt;
    if (deleted || !sameStamp || readerVersion !== scan.readerVersion) continue;
    due.delete(stored.path);
    if (client) upToDate.push(stored.path);
  }

  for (const file of await erasedAmong(db, machine, [...due.keys()])) {
    due.delete(file);
    upToDate.push(file);
  }

  const rows = await db
    .select()
    .from(files)
    .where(and(ours, sql`${files.path} = any(${arrayOf([...due.keys()])})`));
  const checkpoints = new Map(rows.map(({ machine: _machine, readAt: _readAt, ...row }) => [row.path, row]));
  const pending = [...due.values()].map((file) => ({ ...file, checkpoint: checkpoints.get(file.path) ?? null }));
  return { pending, upToDate };
}
