import { sql } from 'drizzle-orm';
import { upsertRows } from '@/db/bulk';
import type { Db } from '@/db/client';
import { machines } from '@/db/schema';
import type { MachineRow } from '@/lib/core/answers';
import { instantOrNull } from '@/lib/core/instants';
import type { Uploader } from './uploader';

export function noteMachine(db: Db, { machine: { id, name, version }, person, key }: Uploader): Promise<void> {
  const row = { machine: id, name, version, person, keyName: key.name, seenAt: Date.now() };
  return upsertRows(db, machines, ['machine'], [row]);
}

export async function readMachines(db: Db): Promise<MachineRow[]> {
  const rows = await db.select().from(machines).orderBy(sql`${machines.seenAt} nulls last`, machines.name);
  return rows.map(({ machine, name, person, keyName, version, seenAt }) => ({
    ...{ id: machine, name, person, key: keyName, version },
    seenAt: instantOrNull(seenAt),
  }));
}
