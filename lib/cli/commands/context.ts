import type {
  CompactionPoint,
  ContextParts,
  ContextPeaks,
  CostedCompactions,
  List,
  ThreadRow,
  ToolCarry,
} from '@/lib/core/answers';
import { CONTEXT_PARTS, PART_LABELS } from '@/lib/core/context/parts';
import { ceilingOf, describeOccupancy, describePeakRange } from '@/lib/core/context/size';
import { countOf, formatCompact, formatCount, formatPercent, known, shareOf } from '@/lib/core/format';
import { formatCarryCost, formatCompactionCost, formatPromptCost } from '@/lib/core/partial-costs';
import { NONE } from '@/lib/core/query';
import { tableView } from '../table-view';

const NO_TURNS = 'No thread took an ordinary turn in this period and these filters.';

type PartsRow = ContextParts['rows'][number];

const SHARES = CONTEXT_PARTS.map((part) => [
  PART_LABELS[part].replaceAll(/ (?=\S{4})/g, '\n'),
  (row: PartsRow) => known(shareOf(row.parts[part].tokens, row.tokens), formatPercent),
]);

export const CONTEXT_VIEWS = {
  threads: tableView<List<ThreadRow>>('context', {
    names: { Session: (row) => row.session, Agent: (row) => row.agent, Project: (row) => row.project ?? NONE },
    numbers: {
      'Peak tokens': (row) => formatCount(row.peakTokens),
      Occupancy: (row) => describeOccupancy(row.peakTokens, ceilingOf(row)),
      Compactions: (row) => formatCount(row.compactions),
    },
    empty: NO_TURNS,
  }),
  peaks: tableView<ContextPeaks>('context-peaks', {
    names: { 'Peak tokens': describePeakRange },
    numbers: { Threads: (row) => formatCount(row.threads) },
    empty: NO_TURNS,
    notes: ({ threads, medianTokens, p90Tokens }) => [
      `Of ${countOf(threads, 'thread')}, half stay within ${known(medianTokens, formatCompact)} tokens, and 9 in 10 within ${known(p90Tokens, formatCompact)}.`,
    ],
  }),
  parts: tableView<ContextParts>('context-parts', {
    numbers: {
      Turns: (row) => formatCount(row.turns),
      'Mean\nprompt': (row) => formatCompact(row.tokens / row.turns),
      ...Object.fromEntries(SHARES),
      Cost: formatPromptCost,
    },
    empty: NO_TURNS,
    notes: () => ['The shares are estimates. The prompts’ tokens and cost are measured.'],
  }),
  tools: tableView<ToolCarry>('tool-carry', {
    names: { Tool: (row) => row.tool ?? NONE },
    numbers: {
      Results: (row) => formatCount(row.results),
      'Tokens added': (row) => formatCount(row.addedTokens),
      'Tokens carried': (row) => formatCount(row.carriedTokens),
      Cost: formatCarryCost,
    },
    empty: 'No prompt held a tool result in this period and these filters.',
    notes: () => ['An estimate: what results cost in every prompt that held them, up to a compaction.'],
  }),
  compactions: tableView<CostedCompactions>('compactions', {
    names: {
      Session: (row) => row.session,
      Agent: (row) => row.agent,
      At: (row) => row.at,
      Trigger: (row) => row.trigger ?? 'unknown',
    },
    numbers: {
      Before: (row) => known(row.preTokens ?? row.promptBefore, formatCount),
      'Next prompt': (row) => known(row.promptAfter, formatCount),
      Cost: formatCompactionCost,
    },
    empty: 'No thread was compacted in this period and these filters.',
    notes: ({ withoutSummary }) => [
      withoutSummary > 0 && 'A cost marked + leaves out the summary, whose cost is not known.',
    ],
  }),
  thresholds: tableView<{ rows: CompactionPoint[] }>('compaction-points', {
    names: { Model: (row) => row.model ?? 'unknown' },
    numbers: {
      Compactions: (row) => formatCount(row.compactions),
      Lowest: (row) => formatCount(row.lowestTokens),
      Median: (row) => formatCount(row.medianTokens),
      Highest: (row) => formatCount(row.highestTokens),
      'Median occupancy': (row) => describeOccupancy(row.medianTokens, ceilingOf(row)),
    },
    empty: 'No automatic compaction of a known size happened in this period and these filters.',
  }),
};
