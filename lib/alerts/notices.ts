import { randomUUID } from 'node:crypto';
import type { AlertRow, AlertRule, Notice } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import { countOf, shortId } from '@/lib/core/format';
import { NOTICE_SEVERITIES } from '@/lib/core/notices';
import { pathWith } from './finding';

const MOST_NAMED = 5;
const MOST_IN_DATA = 50;

type Content = Pick<Notice, 'title' | 'text' | 'costUsd' | 'facts' | 'path'>;

function single(alert: AlertRow): Content {
  const { title, text, costUsd, costOf, path, project, person, team, agent, session, ruleName } = alert;
  const facts = {
    'Cost covers': costOf,
    Project: project,
    Person: person,
    Team: team,
    Agent: agent,
    Session: session && shortId(session),
    Rule: ruleName,
  };
  return {
    title,
    text,
    path,
    ...(costOf !== null && { costUsd }),
    facts: Object.entries(facts).flatMap(([label, value]) => (value ? [{ label, value }] : [])),
  };
}

function grouped(rule: AlertRule, rows: AlertRow[]): Content {
  const named = rows.slice(0, MOST_NAMED).map(({ title, text }) => `${title}. ${text}`);
  const more = rows.length > MOST_NAMED ? [`And ${countOf(rows.length - MOST_NAMED, 'more alert')}.`] : [];
  // A budget's threshold and its forecast speak of the same money.
  const costs = (rule.kind === 'budget' ? rows.slice(0, 1) : rows).flatMap(({ costUsd }) => costUsd ?? []);
  return {
    title: `${rule.name}: ${countOf(rows.length, 'alert')}`,
    text: [...named, ...more].join('\n'),
    ...(rows.some(({ costOf }) => costOf !== null) && {
      costUsd: costs.length > 0 ? sumOf(costs, (usd) => usd) : null,
    }),
    path: pathWith('/alerts', { rule: rule.id }),
  };
}

/** One notice for alerts of one rule, the most severe first. */
export function noticeOf(rule: AlertRule, alerts: [AlertRow, ...AlertRow[]], resolved: boolean): Notice {
  const rank = ({ severity }: AlertRow): number => NOTICE_SEVERITIES.indexOf(severity);
  const rows = alerts.sort((a, b) => rank(b) - rank(a));
  return {
    // The transaction that enqueues it also notes it on the alerts, so no key is needed to stop a second one.
    key: `alert:${randomUUID()}`,
    topic: 'alert',
    kind: rule.kind,
    severity: rows[0].severity,
    resolved,
    ...(rows.length === 1 ? single(rows[0]) : grouped(rule, rows)),
    data: { alerts: rows.slice(0, MOST_IN_DATA), total: rows.length },
  };
}
