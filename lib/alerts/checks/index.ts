import { isDeepStrictEqual } from 'node:util';
import { and, eq, gt } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { alerts } from '@/db/schema';
import type { AlertKind } from '@/lib/core/alerts/kinds';
import type { Reader } from '@/lib/core/reader';
import { readTeamOf } from '@/lib/team/memberships';
import type { Finding, StoredAlert } from '../finding';
import { recordFindings, withAlertsLocked } from '../record';
import { criteriaOf, readRules } from '../rules';
import { budget } from './budget';
import type { Check } from './check';
import { mayDelete } from './components';
import { collectorQuiet, planLimit, unpricedModel } from './sources';

const CHECKS: { [Kind in AlertKind]?: Check<Kind> } = {
  budget,
  'plan-limit': planLimit,
  'collector-quiet': collectorQuiet,
  'unpriced-model': unpricedModel,
  'may-delete': mayDelete,
};

export interface CheckRun {
  kinds: AlertKind[];
  now: number;
  /** How far back to go. Past periods can notify nobody, so only a read needs them. */
  since: number;
}

async function withTeams(db: Db, findings: Finding[]): Promise<Finding[]> {
  if (!findings.some(({ person }) => person)) return findings;
  const teamOf = await readTeamOf(db);
  return findings.map((finding) =>
    finding.person ? { ...finding, team: teamOf(finding.person, finding.startedAt) } : finding,
  );
}

/** The rollups must be up to date. */
export async function runChecks(db: Db, reader: Reader, { kinds, now, since }: CheckRun): Promise<void> {
  for (const rule of await readRules(db)) {
    const check = CHECKS[rule.kind] as Check<AlertKind> | undefined;
    if (!check || !rule.enabled || !kinds.includes(rule.kind)) continue;
    const endingAfter = (handle: Db, at: number): Promise<StoredAlert[]> =>
      handle
        .select()
        .from(alerts)
        .where(and(eq(alerts.rule, rule.id), gt(alerts.endsAt, at)));
    const firing = await endingAfter(db, now);
    const known = new Set((since < now ? await endingAfter(db, since) : firing).map(({ id }) => id));
    const findings = await withTeams(db, await check.find(rule, { db, reader, now, since, firing }));
    if (findings.length === 0 && known.size === 0) continue;

    await withAlertsLocked(db, async (tx) => {
      const current = (await readRules(tx)).find(({ id }) => id === rule.id);
      if (!current || !isDeepStrictEqual(criteriaOf(current), criteriaOf(rule))) return;
      const found = new Set(findings.map(({ subject }) => subject));
      // What another server has recorded since may rest on newer facts, so these findings do not withdraw it.
      const covered = (await endingAfter(tx, -1)).filter(
        ({ id, subject, endsAt }) => found.has(subject) || (known.has(id) && endsAt > since),
      );
      await recordFindings(tx, rule, covered, findings, now, check.presentOnly);
    });
  }
}
