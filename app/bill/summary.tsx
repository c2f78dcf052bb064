import type { ReactNode } from 'react';
import type { Bill, BillMeasures } from '@/lib/core/answers';
import { PROVIDER_NAMES } from '@/lib/core/billing/lines';
import { countOf, formatMoney, formatPercent } from '@/lib/core/format';
import { TimeChart } from '../_components/charts/time-chart';
import { Footnote } from '../_components/ui/message';
import { type Stat, Stats } from '../_components/ui/stats';
import { keysOf } from '../_lib/labels';
import { linkHere } from '../_lib/links';
import { readChoice } from '../_lib/params';
import type { View } from '../_lib/view';
import { BILL_METRICS, type BillMetric, billSeries, textOfGap } from './readings';

const METHODS: Record<BillMetric, string> = {
  cost: 'The provider’s own cost report, before tax. Where there is only a usage report, its tokens are priced at your rates and marked with ~. It is never added to the cost on other pages.',
  tokens: 'Uncached input, cache reads, cache writes and output, from the provider’s usage report.',
  cache: 'Billed tokens read from the cache, divided by all billed prompt tokens: uncached, read and written.',
  included:
    'The provider’s own value of the usage that a Cursor plan or a Claude subscription covered. The plan’s price is in no report.',
};

function comparisonStats(totals: BillMeasures): Stat[] {
  const { billedUsd, gapUsd } = totals;
  return [
    {
      label: 'Observed',
      value: `${formatMoney(totals.observedUsd)}${totals.unpricedRequests ? '+' : ''}`,
      note: `over ${countOf(totals.observedRequests, 'request')}`,
      method:
        'API-equivalent cost of the observed requests to a provider’s own models, on the UTC days that its bill covers.',
    },
    {
      label: 'Gap',
      value: textOfGap(totals),
      note: billedUsd && gapUsd !== null ? `${formatPercent(Math.abs(gapUsd / billedUsd))} of the bill` : undefined,
      method: 'Billed less observed. A day and model agree when they are within 1% or one cent of each other.',
    },
  ];
}

export function Summary({ view, bill, compared }: { view: View; bill: Bill; compared: boolean }): ReactNode {
  const metric = readChoice(view, 'metric', keysOf(BILL_METRICS)) ?? 'cost';
  const series = billSeries(view, bill.rows, metric, compared);
  const shown = keysOf(BILL_METRICS).filter((name) => name !== 'included' || bill.totals.includedUsd > 0);
  const [cost, ...others] = shown.map((name): Stat => {
    const { text, note = 'as the provider reports it' } = BILL_METRICS[name].read(bill.totals);
    const link = series && {
      href: linkHere(view, { metric: name === 'cost' ? null : name }),
      current: name === metric,
    };
    return { label: BILL_METRICS[name].label, value: text, note, method: METHODS[name], ...link };
  });
  const stats = [cost ?? [], compared ? comparisonStats(bill.totals) : [], others].flat();
  return <Stats stats={stats}>{series && <TimeChart {...series} />}</Stats>;
}

export function Coverage({ bill: { coverage, totals, uncoveredUsd } }: { bill: Bill }): ReactNode {
  const covered = coverage.map(({ provider, days }) => `${countOf(days, 'day')} of ${PROVIDER_NAMES[provider]}`);
  return (
    <Footnote>
      The bill covers {new Intl.ListFormat('en').format(covered)}.
      {uncoveredUsd > 0 &&
        ` Another ${formatMoney(uncoveredUsd)} was observed for days or providers without a bill, and is left out.`}
      {totals.claudeCodeUsd !== null &&
        ` Anthropic estimates Claude Code’s share of its bill at ${formatMoney(totals.claudeCodeUsd)}.`}
    </Footnote>
  );
}
