// Matches findings with stored alerts, so that an alert keeps its id, and what people know of it, as facts change.
import { randomUUID } from 'node:crypto';
import { and, eq, sql } from 'drizzle-orm';
import { arrayOf, upsertRows } from '@/db/bulk';
import { type Db, inTransaction } from '@/db/client';
import { alertState, alerts } from '@/db/schema';
import { ALERT_KIND_SPECS } from '@/lib/core/alerts/kinds';
import type { AlertRule } from '@/lib/core/answers';
import { DAY_MS } from '@/lib/core/durations';
import type { Finding, Memory, StoredAlert } from './finding';

const UNTOLD = { acknowledgedAt: null, notifiedLevel: null, notifiedUpTo: null };
const NEW: Memory = { ...UNTOLD, notifiedAt: null, announced: false };

/** Whoever writes alerts holds this until its transaction ends, so that several servers record and notify once. */
export async function lockAlerts(tx: Db): Promise<void> {
  if ((await tx.select().from(alertState).for('update')).length > 0) return;
  await tx.insert(alertState).values({ id: 1, revision: 0 }).onConflictDoNothing();
  await tx.select().from(alertState).for('update');
}

export function withAlertsLocked<Result>(db: Db, work: (tx: Db) => Promise<Result>): Promise<Result> {
  return inTransaction(db, async (tx) => {
    await lockAlerts(tx);
    return work(tx);
  });
}

function carriedOn(stored: StoredAlert, finding: Finding): StoredAlert {
  // A state that hovers around its threshold is not news each time.
  const returned = finding.lastAt > stored.endsAt + (ALERT_KIND_SPECS[stored.kind].standing ? DAY_MS : 0);
  const acknowledgedAt = finding.level > stored.level ? null : stored.acknowledgedAt;
  return { ...stored, ...finding, withdrawn: false, acknowledgedAt, ...(returned && UNTOLD) };
}

/** The rule's alerts that hold any of the findings' events. */
async function relativesOf(tx: Db, rule: AlertRule, findings: Finding[]): Promise<StoredAlert[]> {
  const anchors = findings.flatMap((finding) => finding.anchors);
  if (anchors.length === 0) return [];
  return tx
    .select()
    .from(alerts)
    .where(and(eq(alerts.rule, rule.id), sql`${alerts.anchors} ?| ${arrayOf(anchors)}`))
    .orderBy(sql`${alerts.notifiedAt} nulls last`, alerts.id);
}

const differ = (a: StoredAlert, b: StoredAlert | undefined): boolean =>
  !b || Object.entries(a).some(([name, value]) => `${value}` !== `${b[name as keyof StoredAlert]}`);

/**
 * `covered` are the stored alerts that the findings speak for. One without a finding is withdrawn, as if it had never
 * been, unless findings of its sort only tell the present: then it has merely resolved.
 */
export async function recordFindings(
  tx: Db,
  rule: AlertRule,
  covered: StoredAlert[],
  findings: Finding[],
  now: number,
  presentOnly: (alert: StoredAlert) => boolean = () => false,
): Promise<void> {
  const bySubject = new Map(covered.map((alert) => [alert.subject, alert]));
  const before = new Map(covered.map((alert) => [alert.id, alert]));
  const after = new Map<string, StoredAlert>();
  const strays = findings.filter((finding) => {
    const stored = bySubject.get(finding.subject);
    if (stored) after.set(stored.id, carriedOn(stored, finding));
    return !stored;
  });

  const relatives = await relativesOf(tx, rule, strays);
  for (const finding of strays) {
    const related = relatives.filter(({ anchors }) => anchors.some((id) => finding.anchors.includes(id)));
    const vacated = related.find(({ id, withdrawn }) => !after.has(id) && (withdrawn || before.has(id)));
    // Where the other alert lives on, this one is new, but people have heard of its events.
    const told = related[0] && { ...related[0], id: randomUUID(), announced: false, notifiedAt: null };
    const earlier = vacated ?? told;
    const alert = earlier
      ? carriedOn(earlier, finding)
      : { ...finding, ...NEW, id: randomUUID(), rule: rule.id, kind: rule.kind, withdrawn: false };
    after.set(alert.id, alert);
  }

  for (const alert of covered) {
    if (after.has(alert.id)) continue;
    after.set(alert.id, { ...alert, endsAt: Math.min(alert.endsAt, now), withdrawn: !presentOnly(alert) });
  }
  const changed = [...after.values()].filter((alert) => differ(alert, before.get(alert.id)));
  await upsertRows(tx, alerts, ['id'], changed);
}
