import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { machines, receipts, sourceFiles } from '@/db/schema';
import { groupBy, maxOf } from '@/lib/core/collections';
import { HOUR_MS } from '@/lib/core/durations';
import type { Channel } from '@/lib/core/vocabulary';

/** After this long, the clients delete a transcript. */
export const CLEAN_UP_DAYS = 30;

export interface HeardMachine {
  machine: string;
  name: string;
  person: string | null;
  /** When anything last came from it. A collector's hello counts, so an idle laptop is not a quiet one. */
  lastAt: number;
  channels: { client: string; channel: Channel; at: number }[];
}

export async function readHeard(db: Db): Promise<HeardMachine[]> {
  const known = new Map((await db.select().from(machines)).map((row) => [row.machine, row]));
  const channels = await rowsOf<HeardMachine['channels'][number] & { machine: string }>(
    db,
    sql`select machine, client, channel, last_at::float8 as at from ${receipts} where reason = ''
        union all select machine, client, 'files', max(read_at)::float8 from ${sourceFiles}
        where client is not null and not deleted group by 1, 2`,
  );
  const byMachine = groupBy(channels, ({ machine }) => machine);
  return [...new Set([...byMachine.keys(), ...known.keys()])].flatMap((machine) => {
    const [{ name = machine, person = null, seenAt } = {}, own = []] = [known.get(machine), byMachine.get(machine)];
    const lastAt = Math.max(
      seenAt ?? 0,
      maxOf(own, ({ at }) => at),
    );
    return lastAt > 0 ? [{ machine, name, person, lastAt, channels: own }] : [];
  });
}

export const isQuiet = (lastAt: number, hours: number, now: number): boolean => now - lastAt >= hours * HOUR_MS;
