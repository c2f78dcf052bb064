import type { ReactNode } from 'react';
import type { CarryMeasures, ToolCarry } from '@/lib/core/answers';
import { maxOf } from '@/lib/core/collections';
import { formatCount, shareOf } from '@/lib/core/format';
import { formatCarryCost } from '@/lib/core/partial-costs';
import { NONE, queryParams } from '@/lib/core/query';
import { tokenColumn } from '../../_components/report/columns';
import { SPLIT_ANCHOR } from '../../_components/report/split-card';
import { Card, Nothing } from '../../_components/ui/card';
import { Name } from '../../_components/ui/cells';
import { CsvButton } from '../../_components/ui/csv-button';
import { Hint } from '../../_components/ui/hint';
import { type Column, Table } from '../../_components/ui/table';
import { csvLink, linkHere } from '../../_lib/links';
import type { Paging } from '../../_lib/params';
import type { View } from '../../_lib/view';

const TITLE = 'Costliest results to carry';

export const CARRY_METHOD =
  'A result is sent again with every later request of its thread, until a compaction. This is its share of each of those prompts, at the rate really paid there: a write at first, then reads, and a write again after a cache miss.';

export const CARRY_COLUMNS: Column<CarryMeasures>[] = [
  { title: 'Results', cell: (row) => formatCount(row.results) },
  tokenColumn('Tokens added', (row) => row.addedTokens, true),
  tokenColumn('Carried', (row) => row.carriedTokens, true),
  { title: 'Cost', cell: formatCarryCost },
];

export function ToolCard({ view, carry, paging }: { view: View; carry: ToolCarry; paging: Paging }): ReactNode {
  const most = maxOf(carry.rows, (row) => row.costUsd);
  function name(row: ToolCarry['rows'][number]): ReactNode {
    const tool = row.tool ?? NONE;
    const href = `${linkHere(view, { tool, by: 'session' })}#${SPLIT_ANCHOR}`;
    return (
      <Name name={tool} href={href} share={shareOf(row.costUsd, most)} current={view.params.get('tool') === tool} />
    );
  }
  const note = (
    <>
      Estimated, through all later requests
      <Hint about="Carrying results">{CARRY_METHOD}</Hint>
    </>
  );
  const csv = <CsvButton look="inline" of="the tools" href={csvLink('tool-carry', queryParams(view.query))} />;
  return (
    <Card title={TITLE} note={note} actions={carry.total > 0 && csv}>
      {carry.total === 0 ? (
        <Nothing>No prompt held a tool result here.</Nothing>
      ) : (
        <Table<ToolCarry['rows'][number]>
          narrow
          label={TITLE}
          columns={[{ title: 'Tool', cell: name }, ...CARRY_COLUMNS]}
          rows={carry.rows}
          rowKey={(row) => row.tool ?? ''}
          pager={{ place: view, paging, total: carry.total }}
        />
      )}
    </Card>
  );
}
