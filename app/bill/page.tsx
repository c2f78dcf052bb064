import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { BillSources, Status } from '@/lib/core/answers';
import { BILL_PROVIDERS, PROVIDER_NAMES } from '@/lib/core/billing/lines';
import { GAP_REASONS } from '@/lib/core/billing/reasons';
import { addDays } from '@/lib/core/calendar';
import { DIMENSIONS } from '@/lib/core/query';
import { sharedReader } from '@/lib/core/reader';
import { PeriodPicker } from '../_components/filters/period-picker';
import { filterPills, Pills } from '../_components/filters/pills';
import { type RouteProps, withView } from '../_components/report/guard';
import { Heading } from '../_components/report/heading';
import { SubPages } from '../_components/report/sub-pages';
import { Link } from '../_components/shell/navigation';
import { Allowed } from '../_components/ui/allowed';
import { ButtonLink } from '../_components/ui/button';
import { CsvButton } from '../_components/ui/csv-button';
import { Message, Notice } from '../_components/ui/message';
import { Tabs } from '../_components/ui/tabs';
import { formatPeriod } from '../_lib/dates';
import { csvLink, linkHere, NO_FILTERS } from '../_lib/links';
import { readChoice } from '../_lib/params';
import { earlierDay, periodChanges } from '../_lib/periods';
import { resolveView, uncompared, type View } from '../_lib/view';
import { BILL_PAGES } from './frame';
import { KeyForm } from './sources/key-form';
import { UploadForm } from './sources/upload-form';
import { Coverage, Summary } from './summary';
import { BillTable, Causes, groupingOf } from './tables';

export const metadata: Metadata = { title: 'Bill' };

const HEADING = { title: 'Bill', question: 'Does the bill agree with what was observed?' };
/** The key keeps the first upload's messages on the page when the figures appear above it. */
const UPLOAD = (
  <Allowed key="upload" right="admin">
    <UploadForm />
  </Allowed>
);
const UNKNOWN_TO_A_BILL = DIMENSIONS.filter((name) => name !== 'model');

/** The same address in UTC days, over the bill's own history, and without the filters that a bill cannot follow. */
function billView(asked: View, { history }: BillSources): View {
  const params = new URLSearchParams(
    [...asked.params].filter(([name]) => !['tz', ...UNKNOWN_TO_A_BILL].includes(name)),
  );
  // At least a week, so that a bill of one or two days has a chart too.
  const firstAt = history && earlierDay(history.from, addDays(history.to, -6));
  const view = resolveView(
    { path: asked.path, params },
    { timeZone: 'UTC', firstAt, lastAt: history?.to ?? null },
    asked.now,
  );
  return uncompared({ ...view, history });
}

function FailedPulls({ rows }: BillSources): ReactNode {
  return rows
    .filter(({ error }) => error)
    .map(({ provider, account, error }) => (
      <Notice key={`${provider} ${account}`}>
        The last pull of {PROVIDER_NAMES[provider]} ({account}) failed, so its figures may be behind. {error}{' '}
        <Link href="/bill/sources">See the sources</Link>
      </Notice>
    ));
}

function NothingBilled({ view }: { view: View }): ReactNode {
  const everything = linkHere(view, { ...NO_FILTERS, provider: null, ...periodChanges('all') });
  return (
    <Message title="Nothing billed here" actions={<ButtonLink href={everything}>Show the whole bill</ButtonLink>}>
      {view.history && `The stored bill covers ${formatPeriod(view.history)}.`}
    </Message>
  );
}

async function renderBill(asked: View, status: Status): Promise<ReactNode> {
  const reader = sharedReader();
  const sources = await reader.billSources();
  const view = billView(asked, sources);
  if (!sources.history) {
    return (
      <>
        <Heading {...HEADING} />
        <SubPages place={view} pages={BILL_PAGES} />
        <Allowed right="admin">
          <FailedPulls {...sources} />
        </Allowed>
        <Message title="No bill yet">An admin can upload a provider’s export, or add an admin key.</Message>
        {UPLOAD}
        <Allowed right="admin">
          <KeyForm />
        </Allowed>
      </>
    );
  }

  const provider = readChoice(view, 'provider', BILL_PROVIDERS);
  const { from, to, filters } = view.query;
  const bill = await reader.bill({ from, to, models: filters.model, providers: provider && [provider] });
  const observed = status.firstAt ? await reader.usage({ from, to, tz: 'UTC', filters: {} }, ['model']) : null;
  const providers = [...new Set(sources.rows.map((source) => source.provider))];
  const tabs = [undefined, ...providers].map((name) => ({
    label: name ? PROVIDER_NAMES[name] : 'All',
    href: linkHere(view, { provider: name ?? null }),
    current: name === provider,
  }));
  const csv = {
    from: from ?? null,
    to: to ?? null,
    model: filters.model ?? null,
    provider: provider ?? null,
    by: groupingOf(view),
  };
  const actions = (
    <>
      <PeriodPicker view={view} />
      <CsvButton href={csvLink('bill', new URLSearchParams(), csv)} />
    </>
  );
  const ignored = UNKNOWN_TO_A_BILL.filter((name) => asked.query.filters[name]);
  return (
    <>
      <Heading
        {...HEADING}
        {...(!observed && { question: 'What did the providers bill, and how much came from the cache?' })}
        scope={`${formatPeriod(view.span)}, in UTC days`}
        actions={actions}
      >
        <Pills place={view} pills={filterPills(view)} />
      </Heading>
      <SubPages place={view} pages={BILL_PAGES} />
      <Allowed right="admin">
        <FailedPulls {...sources} />
      </Allowed>
      {providers.length > 1 && <Tabs label="Provider" tabs={tabs} />}
      {!observed && bill.totals.reasons.includes('twin-accounts') && (
        <Notice>{GAP_REASONS['twin-accounts'].advice}</Notice>
      )}
      {ignored.length > 0 && (
        <Notice>A bill cannot be filtered by {ignored.join(' or ')}, so this page shows all of it.</Notice>
      )}
      {bill.rows.length === 0 ? (
        <NothingBilled view={view} />
      ) : (
        <>
          <Summary view={view} bill={bill} compared={observed !== null} />
          {observed && <Causes causes={bill.causes} />}
          <BillTable
            view={view}
            rows={bill.rows}
            observedModels={observed?.rows.map(({ model }) => model ?? '') ?? null}
          />
          <Coverage bill={bill} />
        </>
      )}
      {UPLOAD}
    </>
  );
}

export default function BillPage(props: RouteProps): Promise<ReactNode> {
  return withView('/bill', props, renderBill);
}
