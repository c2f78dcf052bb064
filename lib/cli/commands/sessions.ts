import { FLAGS } from '@/lib/core/agents/flags';
import type { List, SessionDetail, SessionRow } from '@/lib/core/answers';
import { groupBy } from '@/lib/core/collections';
import { formatCompact, formatCount, formatMoney, known } from '@/lib/core/format';
import { formatSpend } from '@/lib/core/partial-costs';
import { flattenTree, type TreeRow } from '@/lib/core/sessions/tree';
import { printable } from '@/lib/core/text';
import { printLines, printTable } from '../output';
import { tableView } from '../table-view';
import { showRoute, type ViewOptions } from '../view';

const DEEPEST_INDENT = 8;

export const showSessions = tableView<List<SessionRow>>('sessions', {
  names: { Session: (row) => row.session, Project: (row) => row.project ?? '', Started: (row) => row.startedAt },
  numbers: {
    Agents: (row) => formatCount(row.threads),
    Requests: (row) => formatCount(row.requests),
    'Peak context': (row) => formatCompact(row.peakTokens),
    Cost: (row) => formatSpend(row),
  },
  empty: 'No session matches. Widen the period or filters, or run "harnessmeter import" to read your history.',
  notes: () => ['Cost is API-equivalent. "harnessmeter session ID" says why one cost what it did.'],
});

const TREE_COLUMNS: Record<string, (row: TreeRow) => string> = {
  Agent: (row) => '  '.repeat(Math.min(row.depth, DEEPEST_INDENT)) + printable(row.agent),
  Requests: (row) => formatCount(row.requests),
  'Longest loop': (row) => known(row.longestLoop, formatCount),
  'Tool errors': (row) => `${formatCount(row.toolErrors)} of ${formatCount(row.toolCalls)}`,
  Peak: (row) => formatCompact(row.peakTokens),
  'Start-up': (row) => formatSpend(row, row.startupCostUsd),
  'Own cost': (row) => formatSpend(row),
  Inclusive: (row) => formatSpend({ ...row.inclusive, costUsd: row.inclusiveCostUsd }),
};

async function printSession({ why, flags, tree }: SessionDetail): Promise<void> {
  const lines = [
    why.summary,
    ...why.reasons.map(({ costUsd, text, advice }) => `- ${formatMoney(costUsd)}: ${text} ${advice ?? ''}`.trim()),
    ...[...groupBy(flags, ({ kind }) => kind)].map(([kind, [{ agent, amount }, ...others]]) => {
      const more = others.length > 0 ? `, and ${formatCount(others.length)} more` : '';
      return `Flagged ${kind}: ${agent}, ${FLAGS[kind].describe(amount)}${more}.`;
    }),
  ];
  const body = flattenTree(tree).map((row) => Object.values(TREE_COLUMNS).map((cell) => cell(row)));
  printLines(...lines);
  await printTable(Object.keys(TREE_COLUMNS), body, 1);
}

export function showSession(options: ViewOptions): Promise<void> {
  const rowsOf = ({ tree }: SessionDetail): object[] =>
    flattenTree(tree).map(({ children: _children, inclusive: _inclusive, ...row }) => row);
  return showRoute<SessionDetail>('session', options, printSession, rowsOf);
}
