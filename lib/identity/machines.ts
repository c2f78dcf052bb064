import { and, gt, inArray, lt, min, sql } from 'drizzle-orm';
import { type Db, inTransaction } from '@/db/client';
import { machines, receipts } from '@/db/schema';
import type { MachineRow, WaitingProjects } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import { DAY_MS } from '@/lib/core/durations';
import { instantOrNull } from '@/lib/core/instants';
import type { Query } from '@/lib/core/query';
import { workedDays } from '@/lib/rollups/worked-days';
import { CLEAN_UP_DAYS } from '@/lib/sources/heard';
import { readPersonFilter } from '@/lib/team/memberships';
import type { Uploader } from './uploader';

/** Long after it was reported as quiet, and after its clients deleted whatever it had not sent. */
const FORGOTTEN_AFTER_WORKED_DAYS = 60;

/** Returns how many of its uploads are stored. After a gap the count stays behind, until the collector has noticed. */
export async function noteMachine(
  db: Db,
  { machine, person, key, upload, waitingProjects }: Uploader,
): Promise<number> {
  const set = {
    name: machine.name,
    version: machine.version,
    person,
    keyName: key.name,
    waitingProjects,
    seenAt: Date.now(),
  };
  const uploads = sql`case when coalesce(${machines.uploads}, 0) + 1 = ${upload ?? 0} then ${upload ?? 0} else ${machines.uploads} end`;
  const [row] = await db
    .insert(machines)
    .values({ machine: machine.id, ...set, uploads: upload === 1 ? 1 : null })
    .onConflictDoUpdate({ target: machines.machine, set: { ...set, uploads } })
    .returning({ uploads: machines.uploads });
  return row?.uploads ?? 0;
}

/** Every short-lived runner would otherwise be listed for ever. What it sent stays, and it can come back. */
export async function forgetMachines(db: Db, now: number): Promise<void> {
  const [{ since = null } = {}] = await db.select({ since: min(machines.seenAt) }).from(machines);
  if (since === null || now - since < FORGOTTEN_AFTER_WORKED_DAYS * DAY_MS) return;
  const line = (await workedDays(db, since, now))[FORGOTTEN_AFTER_WORKED_DAYS - 1];
  if (line === undefined) return;
  const isSilent = lt(machines.seenAt, line);
  await inTransaction(db, async (tx) => {
    const silent = tx.select({ machine: machines.machine }).from(machines).where(isSilent);
    await tx.delete(receipts).where(inArray(receipts.machine, silent));
    await tx.delete(machines).where(isSilent);
  });
}

export async function readMachines(db: Db): Promise<MachineRow[]> {
  const rows = await db.select().from(machines).orderBy(sql`${machines.seenAt} nulls last`, machines.name);
  return rows.map(({ machine, name, person, keyName, version, seenAt, waitingProjects }) => ({
    id: machine,
    name,
    person,
    key: keyName,
    version,
    waitingProjects,
    seenAt: instantOrNull(seenAt),
  }));
}

/** A machine that has been silent for longer has lost the sessions that it held. */
export async function readWaitingProjects(db: Db, { filters }: Query): Promise<WaitingProjects> {
  const covers = await readPersonFilter(db, filters);
  const holding = await db
    .select()
    .from(machines)
    .where(and(gt(machines.waitingProjects, 0), gt(machines.seenAt, Date.now() - CLEAN_UP_DAYS * DAY_MS)));
  const chosen = holding.filter(({ person }) => covers(person));
  return { projects: sumOf(chosen, ({ waitingProjects }) => waitingProjects ?? 0), machines: chosen.length };
}
