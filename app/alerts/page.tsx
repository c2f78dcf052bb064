import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { may } from '@/lib/core/access';
import { ALERT_KINDS, alertKindLabel, FRESH_MINUTES } from '@/lib/core/alerts/kinds';
import type { Alerts } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import { formatCount } from '@/lib/core/format';
import { NONE, queryParams } from '@/lib/core/query';
import { sharedReader } from '@/lib/core/reader';
import { printable } from '@/lib/core/text';
import { currentVisit } from '@/lib/core/visit';
import { FilterMenu } from '../_components/filters/filter-menu';
import { PeriodPicker } from '../_components/filters/period-picker';
import { filterPills, type Pill, Pills } from '../_components/filters/pills';
import { ZoneMenu } from '../_components/filters/zone-menu';
import { type RouteProps, withView } from '../_components/report/guard';
import { Heading } from '../_components/report/heading';
import { Link } from '../_components/shell/navigation';
import { Card, Nothing } from '../_components/ui/card';
import { CsvButton } from '../_components/ui/csv-button';
import { Footnote } from '../_components/ui/message';
import { Pager } from '../_components/ui/pager';
import { Tabs } from '../_components/ui/tabs';
import { formatPeriod } from '../_lib/dates';
import { csvLink, linkHere, linkTo } from '../_lib/links';
import { readChoice, readPaging } from '../_lib/params';
import type { View } from '../_lib/view';
import { uncompared } from '../_lib/view';
import { AlertList } from './alert-list';
import styles from './alerts.module.css';
import { Budgets } from './budgets';
import { AlertTabs } from './tabs';

export const metadata: Metadata = { title: 'Alerts' };

function KindTabs({ view, kinds }: { view: View; kinds: Alerts['kinds'] }): ReactNode {
  const tab = (kind: string | null, label: string, count: number): Parameters<typeof Tabs>[0]['tabs'][number] => ({
    label: `${label} ${formatCount(count)}`,
    href: linkHere(view, { kind }),
    current: kind === (view.params.get('kind') || null),
  });
  const tabs = kinds.map(({ kind, alerts }) => tab(kind, alertKindLabel(kind), alerts));
  const all = sumOf(kinds, ({ alerts }) => alerts);
  return (
    <div className={styles.kinds}>
      <Tabs label="Kinds of alert" tabs={[tab(null, 'All', all), ...tabs]} />
    </div>
  );
}

async function renderAlerts(view: View): Promise<ReactNode> {
  const reader = sharedReader();
  const { query } = view;
  const kind = readChoice(view, 'kind', ALERT_KINDS);
  const rule = printable(view.params.get('rule') ?? '') || undefined;
  const [firingPaging, paging] = [readPaging(view, 10, 'firingPage'), readPaging(view, 10)];
  const chosen = { rule, kinds: kind && [kind] };
  // What fires now matters whatever the period.
  const firing = await reader.alerts(
    { tz: query.tz, filters: query.filters },
    { ...chosen, state: 'firing' },
    firingPaging,
  );
  const [past, budgets, rules, channels] = await Promise.all([
    reader.alerts(query, { ...chosen, state: 'resolved' }, paging),
    reader.budgets(),
    reader.alertRules(),
    reader.channels(),
  ]);
  const { kinds } = kind ? await reader.alerts(query, { rule, state: 'resolved' }, { limit: 0 }) : past;

  const pills: Pill[] = filterPills(view);
  if (kind) pills.push({ label: 'Kind', value: alertKindLabel(kind), removal: { kind: null } });
  if (rule)
    pills.push({ label: 'Rule', value: rules.find(({ id }) => id === rule)?.name ?? rule, removal: { rule: null } });
  const search = queryParams(query);
  const actions = (
    <>
      <FilterMenu search={search.toString()} none={NONE} />
      <PeriodPicker view={uncompared(view)} />
      <CsvButton href={csvLink('alerts', search, { kind: kind ?? null, rule: rule ?? null })} />
    </>
  );
  const scope = (
    <>
      <span>{formatPeriod(view.span)}</span>
      <ZoneMenu zone={query.tz} />
    </>
  );
  const isAdmin = may(currentVisit().principal, 'admin');
  const unheard = isAdmin && !channels.rows.some(({ enabled }) => enabled) && (
    <p>
      Alerts are only listed here until you <Link href={linkTo(view, '/alerts/channels')}>add a channel</Link>.
    </p>
  );
  return (
    <>
      <Heading title="Alerts" question="What needs attention?" scope={scope} actions={actions}>
        <Pills place={view} pills={pills} />
      </Heading>
      <AlertTabs place={view} />
      <Card title={`Firing now${firing.total > 0 ? `: ${formatCount(firing.total)}` : ''}`} note={unheard}>
        {firing.total === 0 && <Nothing>Nothing is firing{pills.length > 0 && ' that matches these filters'}.</Nothing>}
        <AlertList label="Firing alerts" rows={firing.rows} zone={query.tz} />
        <Pager place={view} paging={firingPaging} total={firing.total} hidden={firing.hidden} label="firing alerts" />
      </Card>
      {budgets.length > 0 && <Budgets budgets={budgets} />}
      <Card title="Resolved">
        {kinds.length > 0 && <KindTabs view={view} kinds={kinds} />}
        {past.total === 0 && <Nothing>No {pills.length > 0 && 'matching '}alert resolved in this period.</Nothing>}
        <AlertList label="Resolved alerts" rows={past.rows} zone={query.tz} />
        <Pager place={view} paging={paging} total={past.total} hidden={past.hidden} label="resolved alerts" />
      </Card>
      <Footnote>
        Events over {FRESH_MINUTES} minutes old are listed, but notify nobody. Costs are API-equivalent.{' '}
        {isAdmin && budgets.length === 0 && (
          <Link href={linkTo(view, '/alerts/rules', { edit: 'budget' })}>Set a budget</Link>
        )}
      </Footnote>
    </>
  );
}

export default function AlertsPage(props: RouteProps): Promise<ReactNode> {
  return withView('/alerts', props, renderAlerts);
}
