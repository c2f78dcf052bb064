import { sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { countCompactions } from '@/lib/context/compactions';
import type { List, SessionEvidence, SessionRow } from '@/lib/core/answers';
import { groupBy, sumOf } from '@/lib/core/collections';
import type { Page, Query } from '@/lib/core/query';
import type { SessionOrder } from '@/lib/core/sessions/markers';
import { BY_COST, rankKeys } from '@/lib/usage/ranking';
import { columnOf, onlySessions, scopeOf, USAGE } from '@/lib/usage/scope';
import { measuresOf, modelMix, spanOf, sumUsage } from '@/lib/usage/sums';
import { evidenceConditions } from './evidence';

type Keys = Pick<SessionRow, 'session' | 'client' | 'project' | 'person'> & {
  thread: string;
  model: string;
  branch: string | null;
};

const KEYS = {
  session: sql`f.session`,
  thread: sql`f.thread`,
  model: sql`f.model`,
  branch: sql`f.branch`,
  client: columnOf(USAGE, 'client'),
  project: columnOf(USAGE, 'project'),
  person: columnOf(USAGE, 'person'),
};

const ORDERS = { cost: BY_COST, recent: sql`max(f.last_at) desc` };

export async function readSessions(
  db: Db,
  query: Query,
  page?: Page,
  evidence: SessionEvidence = {},
  order: SessionOrder = 'cost',
): Promise<List<SessionRow>> {
  const scope = scopeOf(USAGE, query, ...evidenceConditions(query, evidence));
  const ranked = await rankKeys<{ session: string }>(db, sql`f.session`, scope, ORDERS[order], page);
  const ids = ranked.rows.map(({ session }) => session);
  const narrowed = page ? onlySessions(query, ids) : query;
  const parts = groupBy(await sumUsage<Keys>(db, KEYS, scopeOf(USAGE, narrowed)), ({ session }) => session);
  const compactions = groupBy(await countCompactions(db, narrowed), ({ session }) => session);

  const rows = ids.flatMap((session): SessionRow[] => {
    const own = parts.get(session);
    if (!own) return [];
    const { client, project, person } = own[0];
    return [
      {
        session,
        client,
        project,
        person,
        branches: [...new Set(own.flatMap(({ branch }) => branch ?? []))].sort(),
        models: modelMix(own).map(({ model }) => model),
        ...spanOf(own),
        threads: new Set(own.map(({ thread }) => thread)).size,
        compactions: sumOf(compactions.get(session) ?? [], ({ count }) => count),
        ...measuresOf(own),
      },
    ];
  });
  return { rows, total: ranked.total };
}
