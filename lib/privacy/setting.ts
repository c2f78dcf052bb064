import type { Db } from '@/db/client';
import { saveOnlyRow } from '@/db/only-row';
import { privacy } from '@/db/schema';
import type { Privacy } from '@/lib/core/answers';

export async function readPrivacy(db: Db): Promise<Privacy> {
  const [row] = await db.select().from(privacy);
  return { limitPersonFigures: row?.limitPersonFigures ?? false };
}

export async function setPrivacy(db: Db, set: Privacy): Promise<void> {
  await saveOnlyRow(db, privacy, set);
}
