import type { ReviewFacts } from '@/lib/core/answers';
import { formatGap } from '@/lib/core/billing/sums';
import type { Document, Figure } from '@/lib/core/document';
import { countOf, formatCount, formatMoney, formatPercent } from '@/lib/core/format';
import { formatSpend } from '@/lib/core/partial-costs';
import { queryParams } from '@/lib/core/query';
import { alertSection, candidateSection, criticalAlerts, decisionSection, savingSection } from './sections/actions';
import { coverageSection } from './sections/coverage';
import {
  budgetSection,
  budgetShare,
  changeInCents,
  changeSection,
  moverSection,
  sessionSection,
} from './sections/spend';
import { teamSection } from './sections/teams';
import { cacheSection, confusionSection, contextSection } from './sections/trends';
import { earlierName, upOrDown } from './sections/words';

const SECTIONS = [
  ...[changeSection, budgetSection, teamSection, moverSection, sessionSection],
  ...[savingSection, candidateSection, decisionSection, alertSection],
  ...[cacheSection, contextSection, confusionSection, coverageSection],
];
const DAYS = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeZone: 'UTC' });

function summaryOf(review: ReviewFacts): string {
  const { totals, previous, complete } = review;
  if (totals.requests === 0) return 'No usage was recorded in this week.';
  if (totals.unpricedRequests === totals.requests) return 'None of this week’s requests has a known price.';
  const floor = totals.unpricedRequests > 0 ? 'at least ' : '';
  const spend = `${complete ? 'Spend was' : 'Spend so far is'} ${floor}${formatMoney(totals.costUsd)}`;
  if (previous.totals.costUsd === 0) return `${spend}, with none in ${earlierName(review)}.`;
  const usd = changeInCents(review).total / 100;
  if (usd === 0) return `${spend}, as in ${earlierName(review)}.`;
  const share = formatPercent(Math.abs(review.change.usd) / previous.totals.costUsd);
  return `${spend}, ${upOrDown(usd)} (${share}) on ${earlierName(review)}.`;
}

function figuresOf(review: ReviewFacts): Figure[] {
  const { totals, previous, alerts, sessions } = review;
  const [budget] = review.budgets.toSorted((a, b) => budgetShare(b) - budgetShare(a));
  const measured = countOf(totals.requests - totals.cacheUnknownRequests, 'request');
  return [
    { label: 'Spend', value: formatSpend(totals), note: 'API-equivalent' },
    {
      label: 'Change',
      value: formatGap(changeInCents(review).total / 100),
      note: `from ${formatSpend(previous.totals)}`,
    },
    ...(budget
      ? [
          {
            label: 'Budget used',
            value: formatPercent(budgetShare(budget)),
            note: `of ${formatMoney(budget.limitUsd)} a ${budget.period}`,
          },
        ]
      : []),
    { label: 'Sessions', value: formatCount(sessions.total), note: countOf(totals.requests, 'request') },
    {
      label: 'Cache hit rate',
      value: totals.cacheHitRate === null ? 'Unknown' : formatPercent(totals.cacheHitRate),
      note: `over ${measured}`,
    },
    { label: 'Alerts', value: formatCount(alerts.total), note: `${formatCount(criticalAlerts(review))} critical` },
  ];
}

export function reviewDocument(review: ReviewFacts): Document {
  const { week, from, to, tz, filters, complete } = review;
  const only = Object.entries(filters).map(([name, values]) => `${name}: ${values.join(', ')}`);
  // Intl puts thin spaces around the dash, which plain-text readers show badly.
  const days = DAYS.formatRange(new Date(from), new Date(to)).replace(/\s/g, ' ');
  return {
    title: `Weekly cost review, ${week}`,
    subtitle: [days, tz, ...only, ...(complete ? [] : ['not over yet'])].join(' · '),
    summary: summaryOf(review),
    figures: figuresOf(review),
    sections: SECTIONS.flatMap((section) => section(review) ?? []),
    link: { label: 'Open the review', path: `/review?week=${week}&${queryParams({ tz, filters })}` },
  };
}
