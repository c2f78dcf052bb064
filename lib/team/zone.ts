import type { Db } from '@/db/client';
import { saveOnlyRow } from '@/db/only-row';
import { teamSettings } from '@/db/schema/delivery';
import type { TeamSettings } from '@/lib/core/answers';
import { checkZone } from '@/lib/core/calendar';
import { systemZone } from '@/lib/core/system-zone';

export async function readTeam(db: Db): Promise<TeamSettings> {
  const [row] = await db.select().from(teamSettings);
  return { timeZone: row?.timeZone ?? systemZone(), chosen: row !== undefined };
}

/** Null goes back to the server's own zone. */
export async function setTeamZone(db: Db, zone: string | null): Promise<void> {
  if (zone === null) return void (await db.delete(teamSettings));
  const set = { timeZone: checkZone(zone) };
  await saveOnlyRow(db, teamSettings, set);
}
