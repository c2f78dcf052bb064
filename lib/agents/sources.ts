// The derived tables, as `scopeOf` takes them.

import { sql } from 'drizzle-orm';
import { agentFlags, agentLoops, agentRuns, signalSlots, workSlots } from '@/db/schema';
import type { Moment } from '@/lib/core/answers';
import { instant } from '@/lib/core/instants';
import { threadName } from '@/lib/core/thread-names';
import { columnOf, type Source, TOOLS, USAGE } from '@/lib/usage/scope';

export const RUNS: Source = { ...TOOLS, table: agentRuns };
export const LOOPS: Source = { ...TOOLS, table: agentLoops };
export const FLAGGED: Source = { ...TOOLS, table: agentFlags };
export const SIGNALS: Source = { ...TOOLS, table: signalSlots };
export const WORK: Source = { ...USAGE, table: workSlots };

export const AGENT = columnOf(USAGE, 'agent');

/** The columns that `withMoment` turns into a `Moment` with its end, and the project. */
export const MOMENT = sql`f.session, f.thread, ${AGENT} as agent, s.project, f.at::float8, f.ended_at::float8 as "endedAt"`;
type Timed = Moment & { endedAt: string | null };
export type Stored<Row extends Timed> = Omit<Row, 'at' | 'endedAt'> & { at: number; endedAt: number | null };

export function withMoment<Row extends Timed>(row: Stored<Row>): Row {
  const endedAt = row.endedAt === null ? null : instant(row.endedAt);
  return { ...row, thread: threadName(row), at: instant(row.at), endedAt } as Row;
}
