import type { Db } from '@/db/client';
import { type Analysis, analyse } from '@/lib/agents/analysis';
import type { CallRecord } from '@/lib/agents/records';
import type { Run } from '@/lib/agents/runs';
import { loadPricer, type Pricer } from '@/lib/agents/spend';
import { readRuns } from '@/lib/context/threads';
import type { ThreadNode, ThreadRow } from '@/lib/core/answers';
import { maxOf } from '@/lib/core/collections';
import { threadName } from '@/lib/core/thread-names';
import { unfrozen } from '@/lib/rollups/frozen';
import { ALL_HISTORY, onlySessions } from '@/lib/usage/scope';
import { dollars } from '@/lib/usage/sums';

export interface WholeSession extends Analysis {
  price: Pricer;
  /** The runs with their measures. One whose first request has only just arrived has none yet, and is left out. */
  measured: { run: Run; row: ThreadRow }[];
}

/** Null for a frozen session too, whose events are gone. */
export async function loadSession(db: Db, session: string): Promise<WholeSession | null> {
  const { rows } = await readRuns(db, onlySessions(ALL_HISTORY, [session]));
  if (rows.length === 0 || (await unfrozen(db, [session])).length === 0) return null;
  const price = await loadPricer(db);
  const [analysis] = (await analyse(db, [session], price, 'all')) as [Analysis];
  const byName = new Map(rows.map((row) => [row.thread, row]));
  const measured = analysis.runs.flatMap((run) => {
    const row = byName.get(threadName({ session, thread: run.thread }));
    return row ? [{ run, row }] : [];
  });
  return { ...analysis, price, measured };
}

export const wentWrong = ({ outcome }: CallRecord): boolean => outcome !== 'ok' && outcome !== 'noResult';

export function treeOf({ measured }: WholeSession): ThreadNode[] {
  const roots: ThreadNode[] = [];
  const nodes = new Map<Run | null, ThreadNode>();
  for (const { run, row } of measured) {
    const node: ThreadNode = {
      ...row,
      inclusiveCostUsd: dollars(run.inclusiveNanoUsd),
      startupCostUsd: dollars(run.startupNanoUsd),
      longestLoop: maxOf(run.loops, (loop) => loop.length) || null,
      toolCalls: run.calls.length,
      toolErrors: run.calls.filter(wentWrong).length,
      apiErrors: run.signals.filter(({ kind }) => kind === 'api-error').length,
      children: [],
    };
    nodes.set(run, node);
    (nodes.get(run.parent)?.children ?? roots).push(node);
  }
  return roots;
}
