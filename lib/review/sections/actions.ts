import { alertKindLabel } from '@/lib/core/alerts/kinds';
import type { DecisionAction, Retirement, ReviewFacts } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import { componentPath } from '@/lib/core/components/names';
import type { Section } from '@/lib/core/document';
import { countOf, formatCount, formatMoney } from '@/lib/core/format';
import { LISTED } from '../gather';
import { listOf, pageFor, tableOf } from './words';

const DECIDED: Record<DecisionAction, string> = {
  keep: 'kept',
  snooze: 'snoozed',
  retire: 'retired',
  reopen: 'reopened',
};

export const criticalAlerts = ({ alerts }: ReviewFacts): number => sumOf(alerts.kinds, ({ critical }) => critical);

export function alertSection(review: ReviewFacts): Section {
  const { total, kinds, critical } = review.alerts;
  const rows = kinds.map((each) => ({
    path: pageFor(review, '/alerts', { kind: each.kind }),
    cells: [alertKindLabel(each.kind), formatCount(each.alerts), formatCount(each.critical)],
  }));
  return {
    title: 'Alerts',
    path: pageFor(review, '/alerts'),
    summary: total > 0 ? `${countOf(total, 'alert')}, ${formatCount(criticalAlerts(review))} critical.` : 'None fired.',
    table: tableOf(['Kind', 'Alerts', 'Critical'], 1, rows),
    notes: critical.map(({ title }) => `Critical: ${title}`),
  };
}

export function savingSection({ savings }: ReviewFacts): Section {
  const titled = savings.map((saving) => ({
    ...saving,
    title: saving.priceComparisonOnly ? `${saving.title} (price comparison only)` : saving.title,
  }));
  const named = titled.map(({ title, monthlyUsd }) => `${title}: about ${formatMoney(monthlyUsd)} a month.`);
  const rows = titled.map(({ title, change, monthlyUsd, link }) => ({
    cells: [title, change, formatMoney(monthlyUsd)],
    path: link,
  }));
  return {
    title: 'Top savings',
    summary: named.join(' ') || 'This week’s usage shows none.',
    table: tableOf(['Saving', 'What to change', 'Est. a month'], 2, rows),
    method:
      rows.length > 0
        ? 'The week is projected to 30 days, and each saving counts what those above it leave.'
        : undefined,
  };
}

export function candidateSection({ candidates: { rows, total, monthlySavingUsd } }: ReviewFacts): Section {
  const names = listOf([
    ...rows.map(({ name }) => name),
    ...(total > rows.length ? [`${total - rows.length} more`] : []),
  ]);
  return {
    title: 'Build-to-Delete candidates',
    path: '/components',
    summary:
      total > 0
        ? `${countOf(total, 'component')} may be deleted, saving about ${formatMoney(monthlySavingUsd)} a month: ${names}.`
        : 'No component awaits a decision to delete it.',
    table: tableOf(
      ['Component', 'Evidence', 'Est. a month'],
      2,
      rows.map((row) => ({
        path: componentPath(row),
        cells: [
          `${row.name} (${row.kind})`,
          row.summary,
          row.monthlySavingUsd === null ? 'Unknown' : formatMoney(row.monthlySavingUsd),
        ],
      })),
    ),
    method:
      total > 0
        ? 'Judged on the whole team’s evidence up to the week’s end. The saving is the last 30 days’ rent.'
        : undefined,
  };
}

function aftermathOf({ removedAt, regressions, missedIn, sessionsWithout }: Retirement): string {
  if (!removedAt) return 'Still loaded';
  if (regressions.length > 0) return `Worse since: ${listOf(regressions)}`;
  return missedIn > 0 ? `Missed in ${countOf(missedIn, 'session')}` : `Gone for ${countOf(sessionsWithout, 'session')}`;
}

export function decisionSection({ decisions: { taken, retirements, savedUsd } }: ReviewFacts): Section {
  const counts = Object.entries(DECIDED).flatMap(([action, done]) => {
    const count = taken.filter((decision) => decision.action === action).length;
    return count > 0 ? `${count} ${done}` : [];
  });
  const isRecent = ({ decision }: Retirement): boolean => taken.some(({ id }) => id === decision.id);
  const recentUsd = sumOf(retirements.filter(isRecent), (each) => each.savedInPeriodUsd);
  const recent =
    counts.length > 0
      ? `Decided in this week and the one before: ${listOf(counts)}. That saved about ${formatMoney(recentUsd)} this week.`
      : 'Nothing was decided in this week or the one before.';
  const all = savedUsd > recentUsd ? ` All retirements so far saved about ${formatMoney(savedUsd)} this week.` : '';
  const rows = retirements
    .toSorted((a, b) => Number(isRecent(b)) - Number(isRecent(a)) || b.savedInPeriodUsd - a.savedInPeriodUsd)
    .slice(0, LISTED)
    .map((each) => ({
      path: componentPath(each),
      cells: [
        `${each.name} (${each.kind})`,
        aftermathOf(each),
        formatMoney(each.savedInPeriodUsd),
        formatMoney(each.savedUsd),
      ],
    }));
  return {
    title: 'What decisions saved',
    path: '/components',
    summary: recent + all,
    table: tableOf(['Retired', 'Since then', 'Est. this week', 'Est. in all'], 2, rows),
    method: rows.length > 0 ? 'The rent that sessions would have paid if they still loaded the component.' : undefined,
  };
}
