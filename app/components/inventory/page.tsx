import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { HarnessInventory } from '@/lib/core/answers';
import { pageOf } from '@/lib/core/collections';
import { countOf, formatCount } from '@/lib/core/format';
import { harnessFilterIn } from '@/lib/core/harness/inventory';
import { sharedReader } from '@/lib/core/reader';
import { COMPONENT_KINDS } from '@/lib/core/vocabulary';
import { type RouteProps, withView } from '../../_components/report/guard';
import { countStat } from '../../_components/report/headline';
import { Card, Nothing } from '../../_components/ui/card';
import { Footnote } from '../../_components/ui/message';
import { Pager } from '../../_components/ui/pager';
import { type Stat, Stats } from '../../_components/ui/stats';
import { Tabs } from '../../_components/ui/tabs';
import { KIND_LABELS } from '../../_lib/labels';
import { linkHere } from '../../_lib/links';
import { readChoice, readPaging } from '../../_lib/params';
import type { View } from '../../_lib/view';
import { HarnessFrame } from '../checks/harness-frame';
import { DriftList } from './drift-list';
import { InventoryTable } from './inventory-table';

export const metadata: Metadata = { title: 'Inventory' };

function statsOf({ rows, copies }: HarnessInventory): Stat[] {
  const shared = rows.filter((row) => row.copies > 1);
  const inProjects = rows.filter(({ project }) => project !== null);
  return [
    {
      ...countStat('Components', rows.length),
      note: `${formatCount(inProjects.length)} in projects, ${formatCount(rows.length - inProjects.length)} personal`,
    },
    {
      label: 'Drifted apart',
      value: shared.length === 0 ? 'Unknown' : formatCount(shared.filter(({ drifted }) => drifted).length),
      note: shared.length === 0 ? 'needs a teammate’s copy' : `of ${formatCount(shared.length)} that teammates share`,
      method:
        'Teammates’ copies of one project hold different versions, or some lack it. A version is a hash of the content. Line endings, hook arguments and secret values play no part.',
    },
    {
      ...countStat('With a reason', inProjects.filter(({ reason }) => reason).length),
      note: `of ${formatCount(inProjects.length)} in projects`,
    },
    { ...countStat('Copies scanned', copies), note: 'one for each person and machine' },
  ];
}

async function renderInventory(view: View): Promise<ReactNode> {
  const kind = readChoice(view, 'kind', COMPONENT_KINDS);
  const inventory = await sharedReader().inventory(harnessFilterIn(view.params));
  const all = inventory.rows;
  const [rows, drifted] = [all.filter((row) => !kind || row.kind === kind), all.filter((row) => row.drifted)];
  const paging = readPaging(view, 5, 'driftPage');
  const tabs = [undefined, ...COMPONENT_KINDS.filter((name) => all.some((row) => row.kind === name))].map((name) => ({
    label: name ? KIND_LABELS[name].many : 'All',
    href: linkHere(view, { kind: name ?? null }),
    current: name === kind,
  }));
  return (
    <HarnessFrame
      view={view}
      question="What is installed, and do teammates have the same?"
      csv={['inventory', ['kind']]}
      scannedAt={inventory.scannedAt}
      projects={inventory.projects}
    >
      <Stats stats={statsOf(inventory)} />
      {drifted.length > 0 && (
        <Card title="Drifted apart" note={`${countOf(drifted.length, 'component')}, each with who holds which version`}>
          <DriftList view={view} rows={pageOf(drifted, paging)} />
          <Pager label="Drifted apart" place={view} paging={paging} total={drifted.length} />
        </Card>
      )}
      <Card title="Scanned components" actions={<Tabs label="Kind" tabs={tabs} />}>
        {rows.length === 0 ? <Nothing>The scans found none.</Nothing> : <InventoryTable view={view} rows={rows} />}
      </Card>
      <Footnote>
        A scan runs nothing, and keeps no file’s text, hook arguments, MCP environment values or headers. So most MCP
        tools are known only from sessions, and are not listed here.
      </Footnote>
    </HarnessFrame>
  );
}

export default function InventoryPage(props: RouteProps): Promise<ReactNode> {
  return withView('/components/inventory', props, renderInventory);
}
