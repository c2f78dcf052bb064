import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { ComponentDetail } from '@/lib/core/answers';
import { describeDecision } from '@/lib/core/components/verdicts';
import { UserError } from '@/lib/core/errors';
import { queryParams } from '@/lib/core/query';
import { sharedReader } from '@/lib/core/reader';
import { printable } from '@/lib/core/text';
import { currentVisit } from '@/lib/core/visit';
import { COMPONENT_KINDS } from '@/lib/core/vocabulary';
import { PeriodPicker } from '../../_components/filters/period-picker';
import { filterPills, Pills } from '../../_components/filters/pills';
import { type RouteProps, withView } from '../../_components/report/guard';
import { Heading } from '../../_components/report/heading';
import { Link } from '../../_components/shell/navigation';
import { Allowed } from '../../_components/ui/allowed';
import { Badge } from '../../_components/ui/badge';
import { ButtonLink } from '../../_components/ui/button';
import { Card } from '../../_components/ui/card';
import { CsvButton } from '../../_components/ui/csv-button';
import { Hint } from '../../_components/ui/hint';
import { Message } from '../../_components/ui/message';
import { formatPeriod } from '../../_lib/dates';
import { KIND_LABELS } from '../../_lib/labels';
import { csvLink, linkTo } from '../../_lib/links';
import { readChoice } from '../../_lib/params';
import type { View } from '../../_lib/view';
import { uncompared } from '../../_lib/view';
import styles from '../components.module.css';
import { DecisionList } from '../decision-list';
import { about, linkToComponent, SAVING_METHOD, VerdictBadge } from '../parts';
import { AfterRemoval, Comparisons } from './comparisons';
import { DecisionForm } from './decision-form';
import { Evidence } from './evidence';
import { People, UseStats } from './use';

export const metadata: Metadata = { title: 'Component' };

function Ruling({ view, detail: { row } }: { view: View; detail: ComponentDetail }): ReactNode {
  const badges = (
    <>
      {row.decision && <Badge>{describeDecision(row.decision)}</Badge>}
      <VerdictBadge {...row} />
    </>
  );
  return (
    <Card title="Verdict" actions={badges}>
      <p className={styles.summary}>{row.summary}</p>
      <div className={styles.aside}>
        {row.monthlySavingUsd ? (
          <span>
            Removing it would save {about(row.monthlySavingUsd)} a month
            <Hint about="Monthly saving">{SAVING_METHOD}</Hint>
          </span>
        ) : null}
        {row.partOf && <Link href={linkToComponent(view, row.partOf)}>Part of {row.partOf.name}</Link>}
        {row.kind === 'mcp-server' && <Link href={linkTo(view, '/components', { server: row.name })}>Its tools</Link>}
        {!row.builtIn && <a href="#decision">Decide</a>}
      </div>
    </Card>
  );
}

async function render(asked: View): Promise<ReactNode> {
  const view = uncompared(asked);
  const [kind, name] = [readChoice(view, 'kind', COMPONENT_KINDS), printable(view.params.get('name') ?? '')];
  if (!kind || !name) throw new UserError('A component’s page needs both kind and name.');
  const back = <ButtonLink href={linkTo(view, '/components')}>All components</ButtonLink>;
  const detail = await sharedReader().component(view.query, { kind, name });
  if (!detail) {
    return (
      <Message page title="No such component" actions={back}>
        No session and no scan has shown one called “{name}”.
      </Message>
    );
  }

  const { row, cases, decisions, retirement } = detail;
  const { tz } = view.query;
  const actions = (
    <>
      {back}
      <PeriodPicker view={view} />
      <CsvButton href={csvLink('sessions', queryParams(view.query), { kind, name, loaded: '1' })} />
    </>
  );
  const question =
    KIND_LABELS[row.kind].one + (row.projects.length > 0 ? ` in ${row.projects.slice(0, 5).join(', ')}` : '');
  return (
    <>
      <Heading
        title={name}
        question={question}
        scope={<span>Use and rent: {formatPeriod(view.span)}</span>}
        actions={actions}
      >
        <Pills place={view} pills={filterPills(view)} />
      </Heading>
      <Ruling view={view} detail={detail} />
      {retirement && <AfterRemoval retirement={retirement} tz={tz} />}
      {!row.builtIn &&
        cases.map((judged) => (
          <Evidence key={judged.project} judged={judged} alone={cases.length === 1} hook={kind === 'hook'} />
        ))}
      <UseStats view={view} detail={detail} />
      <Comparisons detail={detail} tz={tz} />
      <People view={view} detail={detail} />
      {!row.builtIn && (
        <Card
          id="decision"
          title="Decision"
          note="Harnessmeter records it and deletes nothing. To retire a component, remove it yourself."
        >
          <Allowed right="act">
            <DecisionForm
              key={decisions.length}
              kind={row.kind}
              name={row.name}
              decided={row.decision !== null}
              asksName={!currentVisit().principal.user}
            />
          </Allowed>
          {decisions.length > 0 && <DecisionList view={view} decisions={decisions} />}
        </Card>
      )}
    </>
  );
}

/** A component's story is longer than the usual 30 days. */
export default function ComponentPage({ searchParams }: RouteProps): Promise<ReactNode> {
  const wholeByDefault = searchParams.then((params) =>
    params.from || params.to ? params : { period: 'all', ...params },
  );
  return withView('/components/detail', { searchParams: wholeByDefault }, render);
}
