import type { ReactNode } from 'react';
import type { Comparison, ComponentDetail, MetricComparison, Retirement } from '@/lib/core/answers';
import { formatInterval, formatMetric, formatShift, METRIC_NAMES } from '@/lib/core/components/metrics';
import { describeAftermath } from '@/lib/core/components/verdicts';
import { countOf, formatCount, formatPercent } from '@/lib/core/format';
import { capitalised } from '@/lib/core/text';
import { Card, Nothing } from '../../_components/ui/card';
import { Hint } from '../../_components/ui/hint';
import { type Column, Table } from '../../_components/ui/table';
import { formatInstant } from '../../_lib/dates';
import { about, BLANK } from '../parts';

interface Props {
  title: string;
  sides: [baseline: string, other: string];
  comparison: Comparison;
  children?: ReactNode;
}

function ComparisonCard({ title, sides, comparison, children }: Props): ReactNode {
  const side = (which: 'baseline' | 'other', name: string): Column<MetricComparison> => ({
    title: `${name} (${formatCount(comparison[`${which}Sessions`])})`,
    cell: ({ metric, [which]: value }) => (value === null ? BLANK : formatMetric(metric, value)),
  });
  const columns: Column<MetricComparison>[] = [
    { title: 'Measure', cell: ({ metric }) => capitalised(METRIC_NAMES[metric]) },
    side('baseline', sides[0]),
    side('other', sides[1]),
    { title: 'Change', minor: true, cell: ({ change }) => (change === null ? BLANK : formatShift(change)) },
    { title: '95% interval', cell: ({ interval }) => <span className="muted">{formatInterval(interval)}</span> },
  ];
  const note = (
    <>
      {children} Observational: the sessions differ in other ways too
      <Hint about={title}>
        The numbers of sessions are in brackets. Nobody assigned them to their sides, so a difference need not be the
        component’s doing. Intervals allow for sessions by one person, and in one week, being alike, and stay valid when
        checked daily. Each side needs 20 sessions in 8 person-weeks.
      </Hint>
    </>
  );
  return (
    <Card title={title} note={note}>
      <Table label={title} columns={columns} rows={comparison.metrics} rowKey={({ metric }) => metric} />
    </Card>
  );
}

export function AfterRemoval({ retirement, tz }: { retirement: Retirement; tz: string }): ReactNode {
  const { comparison, removedAt, savedUsd, sessionsWithout } = retirement;
  if (!comparison) {
    return (
      <Card title="After its removal">
        <Nothing>
          Harnessmeter deletes nothing. Once sessions stop loading it, the saving and any regression show here.
        </Nothing>
      </Card>
    );
  }
  const state = removedAt ? `Gone since ${formatInstant(removedAt, 'date', tz)}` : 'Some sessions still load it';
  return (
    <ComparisonCard title="After its removal" sides={['Before', 'After']} comparison={comparison}>
      {state}. Saved {about(savedUsd)} over {countOf(sessionsWithout, 'session')}. {describeAftermath(retirement)}.
    </ComparisonCard>
  );
}

export function Comparisons({ detail, tz }: { detail: ComponentDetail; tz: string }): ReactNode {
  const { withAndWithout, modelChange, retirement } = detail;
  const [before, after] = modelChange?.useRates ?? [];
  return (
    <>
      {withAndWithout && !retirement?.comparison && (
        <ComparisonCard title="With and without" sides={['With', 'Without']} comparison={withAndWithout}>
          In the same projects, under the present main model.
        </ComparisonCard>
      )}
      {modelChange && (
        <ComparisonCard
          title="Before and after the model change"
          sides={['Before', 'After']}
          comparison={modelChange.comparison}
        >
          {modelChange.to} took over from {modelChange.from} by {formatInstant(modelChange.at, 'date', tz)}.
          {before != null &&
            after != null &&
            before + after > 0 &&
            ` Its use went from ${formatPercent(before)} of sessions to ${formatPercent(after)}.`}
        </ComparisonCard>
      )}
    </>
  );
}
