import type { ReactNode } from 'react';
import type { Measures, Status } from '@/lib/core/answers';
import { NONE, queryParams } from '@/lib/core/query';
import { sharedReader } from '@/lib/core/reader';
import { formatDay, formatPeriod } from '../../_lib/dates';
import { type Changes, csvLink, linkHere, NO_FILTERS } from '../../_lib/links';
import { periodChanges } from '../../_lib/periods';
import type { View } from '../../_lib/view';
import { uncompared } from '../../_lib/view';
import { FilterMenu } from '../filters/filter-menu';
import { PeriodPicker } from '../filters/period-picker';
import { filterPills, type Pill, Pills } from '../filters/pills';
import { ZoneMenu } from '../filters/zone-menu';
import { ButtonLink } from '../ui/button';
import { CsvButton } from '../ui/csv-button';
import { Message } from '../ui/message';
import { CostFootnote, UnpricedNotice } from './caveats';
import { type RouteProps, withView } from './guard';
import { Heading } from './heading';
import { type SubPage, SubPages } from './sub-pages';
import { Welcome } from './welcome';

export interface ReportData {
  /** Its `previous` is null also when the previous period is empty. */
  view: View;
  totals: Measures;
  before: Measures | null;
}

/** A page about a period, narrowed by filters. */
export interface Report {
  path: string;
  title: string;
  question: string;
  /** It shows money, so it carries the caveats about money. */
  costs?: boolean;
  /** Whether it shows changes against the previous period. It does unless it says otherwise. */
  compares?: boolean;
  /** The API route, and any further parameters, of its CSV export. */
  csv(view: View): [route: string, changes?: Changes];
  /** The pages of its section, itself among them. */
  subPages?: readonly SubPage[];
  /** Filters that only this page has. */
  pills?(view: View): Pill[];
  body(data: ReportData): Promise<ReactNode>;
  /** What it shows even without any usage. */
  whenEmpty?(view: View): Promise<ReactNode>;
}

function describeComparison({ previous, history }: View, before: Measures | null): string {
  if (!previous) return '';
  if (!before) return ', with nothing in the period before';
  const partial = history && history.from > previous.from ? ` (data starts ${formatDay(history.from, 'day')})` : '';
  return ` vs. ${formatPeriod(previous)}${partial}`;
}

function NothingHere({ view }: { view: View }): ReactNode {
  const filtered = Object.keys(view.query.filters).length > 0;
  const actions = (
    <>
      {filtered && <ButtonLink href={linkHere(view, NO_FILTERS)}>Clear the filters</ButtonLink>}
      {view.preset !== 'all' && <ButtonLink href={linkHere(view, periodChanges('all'))}>Show all time</ButtonLink>}
    </>
  );
  return (
    <Message title={filtered ? 'Nothing matches these filters' : 'Nothing in this period'} actions={actions}>
      {view.history && `The stored history covers ${formatPeriod(view.history)}.`}
    </Message>
  );
}

async function renderView(report: Report, view: View, status: Status): Promise<ReactNode> {
  const { title, question, costs } = report;
  const tabs = report.subPages && <SubPages place={view} pages={report.subPages} />;
  if (!view.history) {
    return (
      <>
        <Heading title={title} question={question} />
        {tabs}
        <Welcome status={status} />
        {await report.whenEmpty?.(view)}
      </>
    );
  }

  const reader = sharedReader();
  const [{ totals }, earlier] = await Promise.all([
    reader.usage(view.query, []),
    view.previous && reader.usage(view.previous, []),
  ]);
  const before = earlier?.totals.requests ? earlier.totals : null;
  const empty = totals.requests === 0;
  const search = queryParams(view.query);
  const [route, changes] = report.csv(view);
  const scope = (
    <>
      <span>{formatPeriod(view.span) + describeComparison(view, before)}</span>
      <ZoneMenu zone={view.query.tz} />
    </>
  );
  const actions = (
    <>
      <FilterMenu search={search.toString()} none={NONE} />
      <PeriodPicker view={view} />
      <CsvButton href={csvLink(route, search, changes)} />
    </>
  );
  return (
    <>
      <Heading title={title} question={question} scope={scope} actions={actions}>
        <Pills place={view} pills={[...filterPills(view), ...(report.pills?.(view) ?? [])]} />
      </Heading>
      {tabs}
      {costs && <UnpricedNotice place={view} totals={totals} />}
      {empty ? (
        <NothingHere view={view} />
      ) : (
        await report.body({ view: before ? view : { ...view, previous: null }, totals, before })
      )}
      {empty && (await report.whenEmpty?.(view))}
      {costs && !empty && <CostFootnote totals={totals} />}
    </>
  );
}

export function renderReport(report: Report, props: RouteProps): Promise<ReactNode> {
  return withView(report.path, props, (view, status) =>
    renderView(report, report.compares === false ? uncompared(view) : view, status),
  );
}
