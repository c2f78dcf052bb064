import { randomUUID } from 'node:crypto';
import { desc, eq, gt, lt, sql } from 'drizzle-orm';
import { z } from 'zod';
import type { Db } from '@/db/client';
import { silences } from '@/db/schema';
import { ALERT_KINDS } from '@/lib/core/alerts/kinds';
import type { Silence, SilenceMatchers } from '@/lib/core/answers';
import { DAY_MS, MINUTE_MS } from '@/lib/core/durations';
import { UserError } from '@/lib/core/errors';
import { cleanText, nameSchema } from '@/lib/core/facts';
import { instant } from '@/lib/core/instants';
import { NONE } from '@/lib/core/query';
import { validate } from '@/lib/core/validate';
import type { StoredAlert } from './finding';

const MOST_MINUTES = 366 * 24 * 60;
const MOST_ACTIVE = 500;
const KEPT_MS = 30 * DAY_MS;

const name = nameSchema;
const matchers = z.strictObject({
  kind: z.enum(ALERT_KINDS),
  rule: name,
  alert: name,
  session: name,
  project: name,
  person: name,
  team: name,
  agent: name,
});
export const silenceSchema = z.strictObject({
  matchers: matchers.partial(),
  minutes: z.int().min(1).max(MOST_MINUTES),
  comment: cleanText.default(''),
});

function rowOf({ startsAt, endsAt, ...row }: typeof silences.$inferSelect, now: number): Silence {
  return { ...row, startsAt: instant(startsAt), endsAt: instant(endsAt), active: endsAt > now };
}

export async function readSilences(db: Db, now: number): Promise<Silence[]> {
  const rows = await db
    .select()
    .from(silences)
    .where(gt(silences.endsAt, now - KEPT_MS))
    .orderBy(desc(silences.endsAt));
  return rows.map((row) => rowOf(row, now));
}

export async function addSilence(db: Db, input: unknown, now: number): Promise<Silence> {
  const { minutes, ...given } = validate(silenceSchema, input);
  if ((await db.$count(silences, gt(silences.endsAt, now))) >= MOST_ACTIVE) {
    throw new UserError(`${MOST_ACTIVE} silences are active already. End one first.`);
  }
  await db.delete(silences).where(lt(silences.endsAt, now - KEPT_MS));
  const row = { ...given, id: randomUUID().slice(0, 8), startsAt: now, endsAt: now + minutes * MINUTE_MS };
  await db.insert(silences).values(row);
  return rowOf(row, now);
}

export async function endSilence(db: Db, id: string, now: number): Promise<void> {
  const ended = await db
    .update(silences)
    .set({ endsAt: sql`least(${silences.endsAt}, ${now})` })
    .where(eq(silences.id, id))
    .returning();
  if (ended.length === 0)
    throw new UserError(`There is no silence "${id}". "harnessmeter alerts silences" lists them.`);
}

function matches(alert: StoredAlert, wanted: SilenceMatchers): boolean {
  const has = { ...alert, alert: alert.id };
  return Object.entries(wanted).every(([label, value]) => (has[label as keyof SilenceMatchers] ?? NONE) === value);
}

/** Tells whether an alert is muted now. */
export async function readSilencer(db: Db, now: number): Promise<(alert: StoredAlert) => boolean> {
  const active = await db.select().from(silences).where(gt(silences.endsAt, now));
  return (alert) => active.some((silence) => matches(alert, silence.matchers));
}
