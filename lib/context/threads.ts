import { type SQL, sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import type { List, PeakRange, ThreadRow } from '@/lib/core/answers';
import { groupBy } from '@/lib/core/collections';
import type { Page, Query } from '@/lib/core/query';
import { type ThreadKey, threadName } from '@/lib/core/thread-names';
import { BY_COST, rankKeys } from '@/lib/usage/ranking';
import { columnOf, onlySessions, scopeOf, USAGE } from '@/lib/usage/scope';
import { measuresOf, modelMix, type Sums, spanOf, sumUsage } from '@/lib/usage/sums';
import { countCompactions } from './compactions';
import { peakingWithin, TURNS_ONLY } from './peaks';

type Keys = ThreadKey & Pick<ThreadRow, 'agent' | 'project' | 'person' | 'windowTokens'> & { model: string };

const KEYS = {
  session: sql`f.session`,
  thread: sql`f.thread`,
  model: sql`f.model`,
  agent: columnOf(USAGE, 'agent'),
  project: columnOf(USAGE, 'project'),
  person: columnOf(USAGE, 'person'),
  windowTokens: sql`t.window_tokens`,
};

async function describeThreads(db: Db, query: Query): Promise<Map<string, ThreadRow>> {
  const { modelLimit } = await import('@/lib/pricing/list-prices');
  const parts = await sumUsage<Keys>(db, KEYS, scopeOf(USAGE, query));
  const compactions = new Map((await countCompactions(db, query)).map((row) => [threadName(row), row.count]));

  const describe = (thread: string, own: [Keys & Sums, ...(Keys & Sums)[]]): ThreadRow => {
    const { session, agent, project, person, windowTokens } = own[0];
    const span = spanOf(own);
    const modelAtPeak = own.find(({ peakPrompt }) => peakPrompt === span.peakTokens)?.model ?? '';
    // A prompt that exceeded a figure proves that the figure did not hold for it.
    const plausible = (size?: number | null): number | null => (size && size >= span.peakTokens ? size : null);
    const modelLimitTokens = plausible(modelLimit(modelAtPeak, span.peakTokens));
    const switched = own.some(({ model, peakPrompt }) => peakPrompt > 0 && model !== modelAtPeak);
    const reported = plausible(windowTokens);
    return {
      thread,
      session,
      agent,
      project,
      person,
      models: modelMix(own).map(({ model }) => model),
      ...span,
      // After a switch of model, the largest window reported may be another model's.
      windowTokens: reported && modelLimitTokens && switched && reported > modelLimitTokens ? null : reported,
      modelLimitTokens,
      compactions: compactions.get(thread) ?? 0,
      ...measuresOf(own),
    };
  };
  return new Map([...groupBy(parts, threadName)].map(([thread, own]) => [thread, describe(thread, own)]));
}

async function listThreads(db: Db, query: Query, scope: SQL, order: SQL, page?: Page): Promise<List<ThreadRow>> {
  const { rows: keys, total } = await rankKeys<ThreadKey>(db, sql`f.session, f.thread`, scope, order, page);
  const sessions = [...new Set(keys.map(({ session }) => session))];
  const described = await describeThreads(db, page ? onlySessions(query, sessions) : query);
  return { rows: keys.flatMap((key) => described.get(threadName(key)) ?? []), total };
}

export function readRuns(db: Db, query: Query, page?: Page): Promise<List<ThreadRow>> {
  return listThreads(db, query, scopeOf(USAGE, query), BY_COST, page);
}

export function readContext(db: Db, query: Query, page?: Page, range?: PeakRange): Promise<List<ThreadRow>> {
  const scope = scopeOf(USAGE, query, TURNS_ONLY, ...(range ? [peakingWithin(query, range)] : []));
  return listThreads(db, query, scope, sql`max(f.peak_prompt) desc`, page);
}
