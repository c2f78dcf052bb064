import type { ReviewFacts } from '@/lib/core/answers';
import { PROVIDER_NAMES } from '@/lib/core/billing/lines';
import { GAP_REASONS } from '@/lib/core/billing/reasons';
import { formatGap } from '@/lib/core/billing/sums';
import type { Section } from '@/lib/core/document';
import { countOf, formatCompact, formatCount, formatMoney } from '@/lib/core/format';
import { clientLabel } from '@/lib/core/labels';
import { waitingNote } from '@/lib/core/waiting-note';
import { listOf, pageFor, tableOf } from './words';

const MOST_NAMES = 10;

function billNote({ coverage: { bill }, filters }: ReviewFacts): string {
  if (Object.keys(filters).length > 0)
    return 'Each budget keeps its own scope, and candidates rest on everybody’s sessions.';
  if (!bill || bill.totals.billedUsd === null) return 'No provider’s bill is stored for this week to check it against.';
  const { billedUsd, observedUsd, gapUsd } = bill.totals;
  const covered = listOf(
    bill.coverage.map(({ provider, days }) => `${PROVIDER_NAMES[provider]}, ${countOf(days, 'UTC day')}`),
  );
  const reason = bill.causes.find((cause) => cause.reason)?.reason;
  const why = reason ? ` The largest likely reason: ${GAP_REASONS[reason].title}.` : '';
  return `The bill (${covered}) is ${formatMoney(billedUsd)} against ${formatMoney(observedUsd)} observed on those days, a gap of ${formatGap(gapUsd ?? 0)}.${why}`;
}

export function coverageSection(review: ReviewFacts): Section {
  const { totals, coverage } = review;
  const { clients, people, activeDays, days, quietPeople, historyStarts, unpricedModels } = coverage;
  const who = people ? `, by ${countOf(people, 'person', 'people')}` : '';
  const seen = `${countOf(totals.requests, 'request')} from ${listOf(clients.map(clientLabel))}${who}, on ${activeDays} of ${countOf(days, 'day')}.`;
  const priced =
    totals.unpricedRequests > 0
      ? `Spend leaves out ${countOf(totals.unpricedRequests, 'request')} with no known price.`
      : 'All are priced.';
  const quiet = quietPeople.length > MOST_NAMES ? countOf(quietPeople.length, 'person', 'people') : listOf(quietPeople);
  const found = totals.requests > 0 ? `${seen} ${priced}` : 'No request was recorded. If agents ran, check Sources.';
  const notes = [
    coverage.importing && 'An import was still running, so the figures may grow.',
    historyStarts && `The stored history starts on ${historyStarts}, so the comparison is with less than a whole week.`,
    quiet && `Nothing came from ${quiet}, who had usage the week before.`,
    totals.cacheUnknownRequests > 0 &&
      `The hit rate leaves out ${countOf(totals.cacheUnknownRequests, 'request')} without cache counts.`,
    totals.lowerBoundRequests > 0 &&
      `Output is a lower bound for ${countOf(totals.lowerBoundRequests, 'request')} recorded without a stop reason.`,
    billNote(review),
    'Cost is API-equivalent: a subscription pays otherwise.',
  ];
  return {
    title: 'Coverage',
    path: pageFor(review, coverage.bill ? '/bill' : '/sources'),
    // Chat channels get the summary, and no notes.
    summary: [found, waitingNote(coverage.waiting)].filter(Boolean).join(' '),
    table: tableOf(
      ['Unpriced model', 'Requests', 'Tokens'],
      1,
      unpricedModels.map(({ model, requests, tokens }) => ({
        path: `/settings?${new URLSearchParams({ rate: model })}`,
        cells: [model, formatCount(requests), formatCompact(tokens)],
      })),
    ),
    notes: notes.filter((note): note is string => Boolean(note)),
  };
}
