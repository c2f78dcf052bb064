import { desc, lte } from 'drizzle-orm';
import { z } from 'zod';
import type { Db } from '@/db/client';
import { componentDecisions } from '@/db/schema';
import type { ComponentVerdict, Decision, DecisionInput } from '@/lib/core/answers';
import { DECISION_ACTIONS, MOST_NOTE_CHARS, SNOOZE_DAYS } from '@/lib/core/components/verdicts';
import { DAY_MS } from '@/lib/core/durations';
import { UserError } from '@/lib/core/errors';
import { nameSchema } from '@/lib/core/facts';
import { instant, instantOrNull } from '@/lib/core/instants';
import { EARLIEST_TIME } from '@/lib/core/limits';
import { printable } from '@/lib/core/text';
import { COMPONENT_KINDS } from '@/lib/core/vocabulary';

export const decisionSchema = z
  .strictObject({
    kind: z.enum(COMPONENT_KINDS),
    name: nameSchema,
    action: z.enum(DECISION_ACTIONS),
    note: z.string().max(MOST_NOTE_CHARS).optional(),
    by: nameSchema.optional(),
    days: z.int().min(1).max(365).optional(),
    at: z
      .int()
      .min(EARLIEST_TIME)
      .refine((at) => at <= Date.now(), 'it lies in the future')
      .optional(),
  })
  .refine(({ action, days }) => days === undefined || action === 'snooze', {
    path: ['days'],
    error: 'only a snooze has a length',
  });

function decisionOf({ id, at, until, decidedBy, ...rest }: typeof componentDecisions.$inferSelect): Decision {
  return { id: `${id}`, at: instant(at), ...rest, by: decidedBy, until: instantOrNull(until) };
}

/** The latest first. */
export async function readDecisions(db: Db, at = Date.now()): Promise<Decision[]> {
  const rows = await db
    .select()
    .from(componentDecisions)
    .where(lte(componentDecisions.at, at))
    .orderBy(desc(componentDecisions.at), desc(componentDecisions.id));
  return rows.map(decisionOf);
}

export async function storeDecision(db: Db, input: DecisionInput, judged: ComponentVerdict): Promise<Decision> {
  const { action, by, days = SNOOZE_DAYS, at = Date.now() } = input;
  const { kind, name, verdict, monthlySavingUsd } = judged;
  if (judged.builtIn) throw new UserError(`${name} ships with the client, so there is nothing to decide.`);
  if (action === 'reopen' && !judged.decision) throw new UserError(`${name} has no decision to withdraw.`);
  const note = printable(input.note?.replace(/\s+/g, ' ').trim() ?? '') || null;
  const until = action === 'snooze' ? at + days * DAY_MS : null;
  const [row] = await db
    .insert(componentDecisions)
    .values({ kind, name, action, at, until, note, verdict, monthlySavingUsd, decidedBy: by ?? null })
    .returning();
  return decisionOf(row as typeof componentDecisions.$inferSelect);
}
