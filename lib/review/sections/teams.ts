import type { ReviewFacts } from '@/lib/core/answers';
import { formatGap } from '@/lib/core/billing/sums';
import type { Section } from '@/lib/core/document';
import { formatMoney, formatPercent } from '@/lib/core/format';
import { HIDDEN_LABEL } from '@/lib/core/labels';
import { formatSpend } from '@/lib/core/partial-costs';
import { HIDDEN, NONE, queryParams } from '@/lib/core/query';
import { listOf, pageFor, tableOf, upOrDown } from './words';

const MOST_NAMED = 5;

const labelOf = (team: string | null): string => (team === HIDDEN ? HIDDEN_LABEL : (team ?? 'No team'));

/** Null unless there are teams to compare. Each leads to its own review. */
export function teamSection(review: ReviewFacts): Section | null {
  const { week, tz, filters, totals } = review;
  const teams = review.rows.filter(({ dimension }) => dimension === 'team').sort((a, b) => b.costUsd - a.costUsd);
  if (teams.length < 2) return null;
  const named = teams.slice(0, MOST_NAMED).map((row) => {
    const change = Math.abs(row.changeUsd) < 0.005 ? 'unchanged' : upOrDown(row.changeUsd);
    return `${labelOf(row.name)} ${formatSpend(row)} (${change})`;
  });
  const more = teams.length > MOST_NAMED ? [`${teams.length - MOST_NAMED} more`] : [];
  const reviewOf = (team: string): string =>
    `/review?week=${week}&${queryParams({ tz, filters: { ...filters, team: [team] } })}`;
  const rows = teams.map((row) => ({
    path: row.name === HIDDEN ? undefined : reviewOf(row.name ?? NONE),
    cells: [
      ...[labelOf(row.name), formatMoney(row.previousCostUsd), formatSpend(row), formatGap(row.changeUsd)],
      totals.costUsd > 0 ? formatPercent(row.costUsd / totals.costUsd) : '–',
    ],
  }));
  return {
    title: 'By team',
    path: pageFor(review, '/breakdown', { by: 'team' }),
    summary: `${listOf([...named, ...more])}.`,
    table: tableOf(['Team', 'Before', 'This week', 'Change', 'Share'], 1, rows),
  };
}
