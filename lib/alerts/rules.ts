import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { and, eq, gt } from 'drizzle-orm';
import { type Db, inTransaction } from '@/db/client';
import { alertRules, alerts, derivations } from '@/db/schema';
import { ALERT_KIND_SPECS, ALERT_KINDS, type AlertKind } from '@/lib/core/alerts/kinds';
import type { AlertRule, RuleRow } from '@/lib/core/answers';
import { UserError } from '@/lib/core/errors';
import { lockAlerts } from './record';
import { readyMadeRule, ruleFrom } from './rule-input';

export const DERIVATION = 'alerts';
const MOST_RULES = 200;

const isReadyMade = (id: string): id is AlertKind => Object.hasOwn(ALERT_KIND_SPECS, id);

/** By kind, and the ready-made one first. */
export async function readRules(db: Db): Promise<RuleRow[]> {
  const saved = (await db.select().from(alertRules).orderBy(alertRules.createdAt)).map(({ rule }) => rule);
  return ALERT_KINDS.flatMap((kind) => {
    const shipped = readyMadeRule(kind);
    const own = [
      saved.find(({ id }) => id === kind) ?? shipped,
      ...saved.filter((r) => r.kind === kind && r.id !== kind),
    ];
    return own.map((stored) => {
      // A rule saved by an earlier release may lack a setting.
      const rule = { ...shipped, ...stored, settings: { ...shipped.settings, ...stored.settings } };
      const readyMade = rule.id === kind;
      return { ...rule, readyMade, edited: readyMade && !isDeepStrictEqual(rule, shipped) };
    });
  });
}

function ruleNamed(rules: RuleRow[], id: string): RuleRow {
  const rule = rules.find((known) => known.id === id);
  if (!rule) throw new UserError(`There is no rule "${id}". "harnessmeter alerts rules" lists them.`);
  return rule;
}

/** What decides which alerts a rule has. */
export function criteriaOf({ enabled, scope, settings, resolveMinutes }: AlertRule): object {
  return { enabled, scope, settings, resolveMinutes };
}

async function evaluateAfresh(tx: Db): Promise<void> {
  await tx.update(derivations).set({ revision: 0, session: '' }).where(eq(derivations.name, DERIVATION));
}

async function applyChange(tx: Db, before: AlertRule | undefined, rule: AlertRule, now: number): Promise<void> {
  if (before && isDeepStrictEqual(criteriaOf(before), criteriaOf(rule))) return;
  const firing = and(eq(alerts.rule, rule.id), gt(alerts.endsAt, now));
  if (!rule.enabled) await tx.update(alerts).set({ endsAt: now }).where(firing);
  // Under another limit, reaching the same share of it is news again.
  else if (ALERT_KIND_SPECS[rule.kind].standing) await tx.update(alerts).set({ notifiedLevel: -1 }).where(firing);
  else await evaluateAfresh(tx);
}

/** Takes the two locks in the order that a derivation does. */
function changeRules<Result>(db: Db, change: (tx: Db, rules: RuleRow[]) => Promise<Result>): Promise<Result> {
  return inTransaction(db, async (tx) => {
    await tx.select().from(derivations).where(eq(derivations.name, DERIVATION)).for('update');
    await lockAlerts(tx);
    return change(tx, await readRules(tx));
  });
}

/** A person's alerts move with them, and rules about a team's sessions then cover other ones. */
export function followMembership(db: Db, person: string, team: string | null): Promise<void> {
  return changeRules(db, async (tx, rules) => {
    await tx.update(alerts).set({ team }).where(eq(alerts.person, person));
    if (rules.some(({ kind, scope }) => scope.team && !ALERT_KIND_SPECS[kind].standing)) await evaluateAfresh(tx);
  });
}

/** Without an id it adds a rule. What the input leaves out stays as it is, or takes its default. */
export function saveRule(db: Db, id: string | undefined, input: unknown, now: number): Promise<RuleRow> {
  return changeRules(db, async (tx, rules) => {
    const before = id === undefined ? undefined : ruleNamed(rules, id);
    if (!before && rules.length >= MOST_RULES)
      throw new UserError(`There are ${MOST_RULES} rules already. Remove one.`);
    const rule = { ...ruleFrom(input, before), id: id ?? randomUUID().slice(0, 8) };
    await tx
      .insert(alertRules)
      .values({ id: rule.id, createdAt: now, rule })
      .onConflictDoUpdate({ target: alertRules.id, set: { rule } });
    await applyChange(tx, before, rule, now);
    return ruleNamed(await readRules(tx), rule.id);
  });
}

/** An added rule goes, with its alerts. A ready-made one goes back to how it shipped. */
export function removeRule(db: Db, id: string, now: number): Promise<void> {
  return changeRules(db, async (tx, rules) => {
    const before = ruleNamed(rules, id);
    await tx.delete(alertRules).where(eq(alertRules.id, id));
    if (isReadyMade(id)) await applyChange(tx, before, readyMadeRule(id), now);
    else await tx.delete(alerts).where(eq(alerts.rule, id));
  });
}
