import { CornerDownRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Occupancy } from '@/lib/core/answers';
import { formatCount, shareOf } from '@/lib/core/format';
import type { TreeRow } from '@/lib/core/sessions/tree';
import { COST, Cost, Count, describeModels, HIT_RATE, REQUESTS, tokenColumn } from '../../_components/report/columns';
import { sparklineColumn } from '../../_components/threads/thread-occupancy';
import { Card } from '../../_components/ui/card';
import { Name, Qualified, Unknown } from '../../_components/ui/cells';
import type { PagerProps } from '../../_components/ui/pager';
import { type Column, Table } from '../../_components/ui/table';
import { linkToContext } from './context-link';
import styles from './session.module.css';

const DEEPEST_INDENT = 6;

function longestLoop({ longestLoop }: TreeRow): ReactNode {
  return longestLoop === null ? <Unknown why="No prompt was recorded" /> : formatCount(longestLoop);
}

interface Props {
  rows: TreeRow[];
  selected: TreeRow | undefined;
  occupancies: Occupancy[];
  sessionCostUsd: number;
  pager: PagerProps;
}

export function AgentTree({ rows, selected, occupancies, sessionCostUsd, pager }: Props): ReactNode {
  function name(row: TreeRow): ReactNode {
    const indent = Math.max(Math.min(row.depth, DEEPEST_INDENT) - 1, 0) * 21;
    return (
      <div className={styles.node} style={{ paddingLeft: indent }} data-depth={row.depth}>
        {row.depth > 0 && <CornerDownRight role="img" aria-label={`Level ${row.depth}`} />}
        <Name
          name={row.agent}
          detail={describeModels(row.models)}
          href={linkToContext(pager.place, row.thread)}
          share={shareOf(row.inclusiveCostUsd, sessionCostUsd)}
          current={row === selected}
        />
      </div>
    );
  }
  const columns: Column<TreeRow>[] = [
    { title: 'Agent', cell: name },
    { ...COST, title: 'Own cost' },
    { title: 'Inclusive', cell: (row) => <Cost usd={row.inclusiveCostUsd} of={row.inclusive} /> },
    { title: 'Start-up', minor: true, cell: (row) => <Cost usd={row.startupCostUsd} of={row} /> },
    REQUESTS,
    { title: 'Longest loop', minor: true, cell: longestLoop },
    { ...HIT_RATE, minor: true },
    {
      title: 'Tool errors',
      cell: (row) => <Qualified value={<Count value={row.toolErrors} />} by={`of ${formatCount(row.toolCalls)}`} />,
    },
    { title: 'API errors', cell: (row) => <Count value={row.apiErrors} /> },
    tokenColumn('Peak', (row) => row.peakTokens),
    { ...sparklineColumn(occupancies), minor: true },
  ];
  return (
    <Card
      title="Agent tree"
      note="Inclusive cost adds everything that an agent started. Pick one to chart its context."
    >
      <Table label="Agent tree" columns={columns} rows={rows} rowKey={(row) => row.thread} pager={pager} />
    </Card>
  );
}
