import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Measures, SessionRow, UsageRow } from '@/lib/core/answers';
import { maxOf } from '@/lib/core/collections';
import { countOf, formatCompact, formatCount, formatPercent, shareOf, shortId } from '@/lib/core/format';
import { HIDDEN, NONE } from '@/lib/core/query';
import { formatMoment } from '../../_lib/dates';
import { DIMENSION_LABELS, type Grouping } from '../../_lib/labels';
import { linkHere, linkTo, linkToSession, type Place } from '../../_lib/links';
import { cacheSample, formatCost, isUnpriced, type Priced } from '../../_lib/measures';
import type { View } from '../../_lib/view';
import { Link } from '../shell/navigation';
import { ButtonLink } from '../ui/button';
import { Name, Text, Unknown } from '../ui/cells';
import type { Column } from '../ui/table';

export function Cost({ usd, of }: { usd: number; of: Priced }): ReactNode {
  const text = formatCost(usd, of);
  if (of.unpricedRequests === 0) return text;
  const why = `No rate is known for ${countOf(of.unpricedRequests, 'request')}`;
  return isUnpriced(of) ? <Unknown why={why}>{text}</Unknown> : <span title={why}>{text}</span>;
}

/** Zeros recede, so that the counts that matter stand out. */
export function Count({ value, href }: { value: number; href?: string }): ReactNode {
  if (value === 0) return <span className="muted">0</span>;
  return href ? <Link href={href}>{formatCount(value)}</Link> : formatCount(value);
}

function HitRate({ of }: { of: Measures }): ReactNode {
  if (of.cacheHitRate === null) return <Unknown why="No cache counts were reported" />;
  return <span title={cacheSample(of)}>{formatPercent(of.cacheHitRate)}</span>;
}

export const COST: Column<Measures> = { title: 'Cost', cell: (row) => <Cost usd={row.costUsd} of={row} /> };
export const REQUESTS: Column<Measures> = { title: 'Requests', cell: (row) => formatCount(row.requests) };
/** Goes beside `REQUESTS`, which is its sample size. */
export const HIT_RATE: Column<Measures> = { title: 'Cache hits', cell: (row) => <HitRate of={row} /> };

/** The costliest, and how many more there are. */
export function describeModels([first = '', ...others]: string[]): string {
  return others.length > 0 ? `${first} +${others.length}` : first;
}

export const MODELS: Column<{ models: string[] }> = {
  title: 'Models',
  holds: 'text',
  minor: true,
  cell: ({ models }) => <Text title={models.join(', ')}>{describeModels(models)}</Text>,
};

export const COMPACTIONS: Column<{ compactions: number }> = {
  title: 'Compactions',
  cell: (row) => <Count value={row.compactions} />,
};

export function tokenColumn<Row>(title: string, tokens: (row: Row) => number, minor?: boolean): Column<Row> {
  return { title, minor, cell: (row) => <span title={formatCount(tokens(row))}>{formatCompact(tokens(row))}</span> };
}

export function shareColumn(totals: Measures): Column<Measures> {
  function cell(row: Measures): ReactNode {
    const share = isUnpriced(row) ? null : shareOf(row.costUsd, totals.costUsd);
    return <span className="muted">{share === null ? '–' : formatPercent(share)}</span>;
  }
  return { title: 'Share', minor: true, cell };
}

export function startedColumn(view: View): Column<{ startedAt: string }> {
  return { title: 'Started', holds: 'text', cell: (row) => formatMoment(row.startedAt, view.query.tz) };
}

/** A dimension's values, each a link that filters by it, over a bar of its cost or of another measure. */
export function groupColumn(
  place: Place,
  by: Grouping,
  rows: UsageRow[],
  measure: (row: UsageRow) => number = (row) => row.costUsd,
): Column<UsageRow> {
  const most = maxOf(rows, measure);
  function cell(row: UsageRow): ReactNode {
    const name = row[by] ?? NONE;
    return <Name name={name} href={linkHere(place, { [by]: name })} share={shareOf(measure(row), most)} />;
  }
  return { title: DIMENSION_LABELS[by], cell };
}

export function drillColumn(place: Place, by: Grouping): Column<UsageRow> {
  function cell(row: UsageRow): ReactNode {
    const name = row[by] ?? NONE;
    if (name === HIDDEN) return null;
    const href = linkTo(place, '/sessions', { [by]: name });
    return (
      <ButtonLink look="inline" href={href} aria-label={`Sessions of ${name}`} title="Show its sessions">
        <ArrowRight />
      </ButtonLink>
    );
  }
  return { title: 'Sessions', holds: 'action', cell };
}

export function describeSession({ project, session }: { project: string | null; session: string }): string {
  return project ? `${project} · ${shortId(session)}` : shortId(session);
}

export function sessionColumn(place: Place, rows: SessionRow[]): Column<SessionRow> {
  const most = maxOf(rows, (row) => row.costUsd);
  return {
    title: 'Session',
    cell: (row) => (
      <Name
        name={row.project ?? 'No project'}
        detail={[shortId(row.session), ...row.branches].join(' · ')}
        href={linkToSession(place, row.session)}
        share={shareOf(row.costUsd, most)}
      />
    ),
  };
}
