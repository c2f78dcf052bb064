// Anybody may be reading a channel, so it is told what a shared key would see.
import type { Db } from '@/db/client';
import { alertKindLabel } from '@/lib/core/alerts/kinds';
import type { AlertRow, AlertRule } from '@/lib/core/answers';
import { shownAlert } from '@/lib/privacy/alerts';
import { Sight } from '@/lib/privacy/sight';
import { NO_LABELS, pathWith } from './finding';

function withoutDetails(alert: AlertRow): AlertRow {
  const label = alertKindLabel(alert.kind);
  return {
    ...alert,
    ...NO_LABELS,
    title: label,
    ruleName: label,
    count: 1,
    costUsd: null,
    costOf: null,
    text: 'It concerns one person or a few. They and admins can see the details.',
    path: pathWith('/alerts', { kind: alert.kind }),
  };
}

/** A rule and its alerts, as channels may be told of them. */
export async function forChannels(db: Db, rule: AlertRule, alerts: AlertRow[]): Promise<[AlertRule, AlertRow[]]> {
  const sight = await Sight.of(db, null);
  if (!sight) return [rule, alerts];
  const ruleIsShown = await sight.allows(rule.scope);
  return [
    ruleIsShown ? rule : { ...rule, name: alertKindLabel(rule.kind) },
    alerts.map((alert) => shownAlert(sight, alert, ruleIsShown) ?? withoutDetails(alert)),
  ];
}
