import type { BudgetRow, MoverRow, ReviewFacts } from '@/lib/core/answers';
import { formatGap } from '@/lib/core/billing/sums';
import { maxOf, sumOf } from '@/lib/core/collections';
import type { Section } from '@/lib/core/document';
import { countOf, formatCount, formatMoney, formatPercent, shortId } from '@/lib/core/format';
import { formatSpend } from '@/lib/core/partial-costs';
import { HIDDEN, NONE } from '@/lib/core/query';
import type { ChangeCause } from '@/lib/core/review/change-causes';
import { LISTED } from '../gather';
import { roundToTotal } from '../rounding';
import { earlierName, listOf, pageFor, tableOf, upOrDown } from './words';

const CAUSES: Record<ChangeCause, [label: string, meaning: string]> = {
  volume: ['Volume', 'More or fewer tokens'],
  modelMix: ['Model mix', 'Which models got them'],
  cache: ['Cache', 'How much was reused'],
  price: ['Price', 'Rates, tiers and fees'],
};
const MOVERS_PER_DIMENSION = 2;

/** In cents, so that what is printed adds up too. */
export function changeInCents({ totals, previous, change }: ReviewFacts): { total: number; parts: number[] } {
  const total = Math.round(totals.costUsd * 100) - Math.round(previous.totals.costUsd * 100);
  return {
    total,
    parts: roundToTotal(
      change.parts.map(({ usd }) => usd * 100),
      total,
    ),
  };
}

export function changeSection(review: ReviewFacts): Section {
  const { total, parts } = changeInCents(review);
  const largest = maxOf(parts, Math.abs) || 1;
  const causes = review.change.parts.map(({ cause }, index) => ({ words: CAUSES[cause], cents: parts[index] ?? 0 }));
  const rows = causes.map(({ words, cents }) => ({
    cells: [...words, formatGap(cents / 100)],
    bar: cents / largest,
  }));
  const named = causes
    .filter(({ cents }) => cents !== 0)
    .sort((a, b) => Math.abs(b.cents) - Math.abs(a.cents))
    .map(
      ({ words, cents }) =>
        `${words[0].toLowerCase()} ${cents > 0 ? 'added' : 'took off'} ${formatMoney(Math.abs(cents) / 100)}`,
    );
  return {
    title: 'Why spend changed',
    summary: named.length > 0 ? `Against ${earlierName(review)}, ${listOf(named)}.` : 'It did not change.',
    table: tableOf(['Cause', 'Meaning', 'Change'], 2, [...rows, { cells: ['Total', '', formatGap(total / 100)] }]),
    method:
      'Volume is the change in tokens at the two weeks’ average cost. Model mix is what valuing them per model adds. Cache is each model’s shift between reads, writes and uncached input. Price is the rest: a change in what a token cost.',
  };
}

export const budgetShare = ({ spentUsd, limitUsd }: BudgetRow): number => spentUsd / limitUsd;

export function budgetSection({ budgets, complete }: ReviewFacts): Section {
  const over = budgets.filter((budget) => budgetShare(budget) > 1);
  const heading = budgets.filter((budget) => !over.includes(budget) && (budget.forecastUsd ?? 0) > budget.limitUsd);
  const findings = [
    over.length > 0 && `Over the limit: ${listOf(over.map(({ name, label }) => `${name} (${label})`))}.`,
    heading.length > 0 && `Forecast to pass it: ${listOf(heading.map(({ name }) => name))}.`,
  ].filter(Boolean);
  const rows = budgets.map((budget) => ({
    path: budget.path,
    cells: [
      ...[budget.name, budget.label, `${formatMoney(budget.spentUsd)}${budget.unpricedRequests > 0 ? '+' : ''}`],
      ...[formatMoney(budget.limitUsd), formatPercent(budgetShare(budget))],
      budget.forecastUsd === null ? 'Unknown' : formatMoney(budget.forecastUsd),
    ],
  }));
  return {
    title: 'Budgets',
    path: '/alerts/rules',
    summary: budgets.length === 0 ? 'No budget is set.' : findings.join(' ') || 'Every budget is within its limit.',
    table: tableOf(['Budget', 'Period', 'Spent', 'Limit', 'Used', 'Est. at end'], 2, rows),
    method:
      rows.length > 0
        ? `Today’s limits against the spend ${complete ? 'at the week’s end' : 'so far'}, in the team’s time zone. A daily budget shows its costliest day. The estimate follows earlier weeks, or else the pace so far.`
        : undefined,
  };
}

export function moverSection(review: ReviewFacts): Section {
  const peers = (row: MoverRow): MoverRow[] => review.rows.filter(({ dimension }) => dimension === row.dimension);
  // A lone project or person only restates the total, and teams have a section of their own.
  const movers = review.rows.filter(
    (row) =>
      row.dimension !== 'team' &&
      row.name !== HIDDEN &&
      Math.abs(row.changeUsd) >= 0.005 &&
      peers(row).length > 1 &&
      peers(row).indexOf(row) < MOVERS_PER_DIMENSION,
  );
  const named = movers.slice(0, 3).map((row) => `${row.dimension} ${row.name ?? NONE} (${upOrDown(row.changeUsd)})`);
  const rows = movers.map((row) => ({
    path: pageFor(review, '/', { [row.dimension]: row.name ?? NONE }),
    cells: [
      row.name ?? NONE,
      row.dimension,
      formatMoney(row.previousCostUsd),
      formatSpend(row),
      formatGap(row.changeUsd),
    ],
  }));
  return {
    title: 'Top movers',
    path: pageFor(review, '/breakdown'),
    summary:
      named.length > 0 ? `The largest changes: ${listOf(named)}.` : 'No project, person, model or agent stands out.',
    table: tableOf(['Name', 'Kind', 'Before', 'This week', 'Change'], 2, rows),
  };
}

export function sessionSection(review: ReviewFacts): Section {
  const { rows, total, hidden } = review.sessions;
  const top = sumOf(rows, ({ costUsd }) => costUsd);
  const share = top > 0 && total > LISTED ? `, ${formatPercent(top / review.totals.costUsd)} of the week` : '';
  const which =
    total > LISTED ? `The costliest ${rows.length} of ${formatCount(total)} sessions` : countOf(total, 'session');
  const listed = rows.length > 0 ? 'so only yours are listed' : 'so none is listed';
  const limited = hidden && `${countOf(total, 'session')} ran. Per-person figures are limited, ${listed}.`;
  return {
    title: 'Costliest sessions',
    path: pageFor(review, '/sessions'),
    summary: limited || (total > 0 ? `${which} cost ${formatMoney(top)}${share}.` : 'No session ran.'),
    table: tableOf(
      ['Session', 'Project', 'Person', 'Requests', 'Cost'],
      3,
      rows.map((row) => ({
        path: pageFor(review, `/sessions/${encodeURIComponent(row.session)}`),
        cells: [
          shortId(row.session),
          row.project ?? NONE,
          row.person ?? NONE,
          formatCount(row.requests),
          formatSpend(row),
        ],
      })),
    ),
  };
}
