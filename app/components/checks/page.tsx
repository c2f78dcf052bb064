import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { HarnessChecks } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import { countOf, formatCount } from '@/lib/core/format';
import { harnessFilterIn } from '@/lib/core/harness/inventory';
import { parseLimits } from '@/lib/core/harness/rule-input';
import { type CheckLimits, LIMIT_NAMES, RULE_NAMES, SEVERITIES, type Severity } from '@/lib/core/harness/rules';
import { sharedReader } from '@/lib/core/reader';
import { type RouteProps, withView } from '../../_components/report/guard';
import { ButtonLink } from '../../_components/ui/button';
import { Card, Nothing } from '../../_components/ui/card';
import { Footnote } from '../../_components/ui/message';
import { Pager } from '../../_components/ui/pager';
import { type Stat, Stats } from '../../_components/ui/stats';
import { linkHere } from '../../_lib/links';
import { readChoice, readPaging } from '../../_lib/params';
import type { View } from '../../_lib/view';
import { FindingGroups } from './finding-groups';
import { HarnessFrame } from './harness-frame';
import { LimitsMenu } from './limits-menu';

export const metadata: Metadata = { title: 'Harness checks' };

const MEANINGS: Record<Severity, [label: string, note: string]> = {
  error: ['Errors', 'broken now'],
  warning: ['Warnings', 'wasteful or misleading'],
  note: ['Notes', 'housekeeping'],
};

function statsOf(view: View, { rows, harnesses }: HarnessChecks, chosen?: Severity): Stat[] {
  const counts = SEVERITIES.map((severity) => ({
    label: MEANINGS[severity][0],
    value: formatCount(rows.filter((row) => row.severity === severity).length),
    note: MEANINGS[severity][1],
    href: linkHere(view, { severity: severity === chosen ? null : severity, rule: null }),
    current: severity === chosen,
  }));
  const checked = {
    label: 'Checked',
    value: formatCount(sumOf(harnesses, ({ components }) => components)),
    note: `components in ${countOf(harnesses.length, 'harness', 'harnesses')}`,
    method:
      'Of teammates’ copies of a project, the one checked is on the default branch and was edited last. Tokens are estimated at four characters each.',
  };
  return [...counts, checked];
}

function limitsInForce({ harnesses }: HarnessChecks): Partial<CheckLimits> {
  const agreed = LIMIT_NAMES.filter((name) => new Set(harnesses.map(({ limits }) => limits[name])).size === 1);
  return Object.fromEntries(agreed.map((name) => [name, harnesses[0]?.limits[name]]));
}

async function renderChecks(view: View): Promise<ReactNode> {
  const [rule, severity] = [readChoice(view, 'rule', RULE_NAMES), readChoice(view, 'severity', SEVERITIES)];
  const checks = await sharedReader().checks(
    harnessFilterIn(view.params),
    parseLimits((name) => view.params.get(name)),
  );
  const rows = checks.rows.filter((row) => (!rule || row.rule === rule) && (!severity || row.severity === severity));
  const paging = rule && readPaging(view, 50);
  const showAll = (rule || severity) && (
    <ButtonLink href={linkHere(view, { rule: null, severity: null })}>All findings</ButtonLink>
  );
  return (
    <HarnessFrame
      view={view}
      question="What is wrong in the harness files?"
      csv={['checks', ['rule', 'severity', ...LIMIT_NAMES]]}
      scannedAt={
        checks.harnesses
          .map(({ scannedAt }) => scannedAt)
          .sort()
          .at(-1) ?? null
      }
      projects={checks.projects}
      actions={<LimitsMenu inForce={limitsInForce(checks)} />}
    >
      <Stats stats={statsOf(view, checks, severity)} />
      <Card title="Findings" note="The gravest first" actions={showAll}>
        {rows.length === 0 ? (
          <Nothing>The checks found nothing here.</Nothing>
        ) : (
          <FindingGroups view={view} rows={rows} paging={paging} />
        )}
        {paging && <Pager label="Findings" place={view} paging={paging} total={rows.length} />}
      </Card>
      <Footnote>
        {checks.ignored > 0 &&
          `${countOf(checks.ignored, 'more finding is', 'more findings are')} accepted in harnessmeter.yaml. `}
        To make these checks in CI, run <code>harnessmeter scan --fail-on warning</code>.
      </Footnote>
    </HarnessFrame>
  );
}

export default function ChecksPage(props: RouteProps): Promise<ReactNode> {
  return withView('/components/checks', props, renderChecks);
}
