import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import type { ToolCounts, Tools } from '@/lib/core/answers';
import { compareText, groupBy, sumOf } from '@/lib/core/collections';
import type { Query } from '@/lib/core/query';
import { TOOL_OUTCOMES, type ToolOutcome } from '@/lib/core/vocabulary';
import { scopeOf, TOOLS } from '@/lib/usage/scope';

interface Tally {
  tool: string | null;
  outcome: ToolOutcome;
  calls: number;
}

function countsOf(tallies: Tally[]): ToolCounts {
  const outcomes = Object.fromEntries(TOOL_OUTCOMES.map((outcome) => [outcome, 0])) as ToolCounts['outcomes'];
  for (const { outcome, calls } of tallies) outcomes[outcome] += calls;
  return { calls: sumOf(tallies, ({ calls }) => calls), outcomes };
}

export async function readTools(db: Db, query: Query): Promise<Tools> {
  const tallies = await rowsOf<Tally>(
    db,
    sql`select f.tool, f.outcome, sum(f.calls)::float8 as calls ${scopeOf(TOOLS, query)} group by 1, 2`,
  );
  const rows = [...groupBy(tallies, ({ tool }) => tool)].map(([tool, own]) => ({ tool, ...countsOf(own) }));
  return { rows: rows.sort((a, b) => b.calls - a.calls || compareText(a.tool, b.tool)), totals: countsOf(tallies) };
}
