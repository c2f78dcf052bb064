import { ne, sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { sessions, usageSlots, users } from '@/db/schema';
import { readRules } from '@/lib/alerts/rules';
import type { AlertRule, Quiet, QuietRow } from '@/lib/core/answers';
import { SLOT_MS } from '@/lib/core/calendar';
import { compareText } from '@/lib/core/collections';
import { DAY_MS } from '@/lib/core/durations';
import { instant } from '@/lib/core/instants';
import type { Query } from '@/lib/core/query';
import { CLEAN_UP_DAYS, isQuiet, readHeard } from '@/lib/sources/heard';
import { readPersonFilter, readTeamOf } from '@/lib/team/memberships';

/** Past this, a machine has been replaced or its person has left. */
const FORGOTTEN_MS = 2 * CLEAN_UP_DAYS * DAY_MS;

interface Sender {
  person: string | null;
  machine: string | null;
  lastAt: number | null;
}

/** Each person's last request, which is null if it is too old to matter. */
function readWorkers(db: Db, now: number): Promise<(Sender & { person: string })[]> {
  return rowsOf(
    db,
    sql`select s.person, null as machine, max(recent.at)::float8 as "lastAt" from ${sessions} s
        left join (select session, max(last_at) as at from ${usageSlots}
                   where slot >= ${Math.floor((now - FORGOTTEN_MS) / SLOT_MS)} group by 1) recent using (session)
        where s.person is not null group by 1`,
  );
}

/** People who send through a shared key, or whose history is imported, are known only by their requests. */
async function readSenders(db: Db, now: number): Promise<Sender[]> {
  const machines = (await readHeard(db)).map(({ person, name, lastAt }) => ({ person, machine: name, lastAt }));
  const enrolled = new Set(machines.map(({ person }) => person));
  const workers = (await readWorkers(db, now)).filter(({ person }) => !enrolled.has(person));
  const known = new Set([...enrolled, ...workers.map(({ person }) => person)]);
  const accounts = await db.select({ person: users.person }).from(users).where(ne(users.role, 'viewer'));
  return [
    ...[...machines, ...workers].filter(({ lastAt }) => lastAt !== null && now - lastAt < FORGOTTEN_MS),
    ...accounts
      .filter(({ person }) => !known.has(person))
      .map(({ person }) => ({ person, machine: null, lastAt: null })),
  ];
}

const urgency = ({ daysLeft }: QuietRow): number => daysLeft || CLEAN_UP_DAYS + (daysLeft === null ? 1 : 2);

export async function readQuiet(db: Db, { filters }: Query, now: number): Promise<Quiet> {
  const rule = (await readRules(db)).find(({ id }) => id === 'collector-quiet') as AlertRule<'collector-quiet'>;
  const [covers, teamOf] = [await readPersonFilter(db, filters), await readTeamOf(db)];
  const rows = (await readSenders(db, now))
    .filter(({ person, lastAt }) => covers(person) && (lastAt === null || isQuiet(lastAt, rule.settings.hours, now)))
    .map(({ person, machine, lastAt }) => ({
      person,
      team: teamOf(person),
      machine,
      lastHeardAt: lastAt === null ? null : instant(lastAt),
      daysLeft: lastAt === null ? null : Math.max(0, CLEAN_UP_DAYS - Math.floor((now - lastAt) / DAY_MS)),
    }))
    .sort((a, b) => urgency(a) - urgency(b) || compareText(a.person, b.person) || compareText(a.machine, b.machine));
  return { rows, total: rows.length, afterHours: rule.settings.hours };
}
