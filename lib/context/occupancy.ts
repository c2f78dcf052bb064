import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import type { Occupancy } from '@/lib/core/answers';
import { instant } from '@/lib/core/instants';
import { parseThreadName } from '@/lib/core/thread-names';
import { requestsOnce } from '@/lib/rollups/once-each';
import { ALL_HISTORY, COMPACTIONS, onlySessions, scopeOf } from '@/lib/usage/scope';
import { listCompactions } from './compactions';

const MOST_POINTS = 600;

/** Keeps the lowest and highest point of each stretch, so that peaks and the drops after them survive. */
export function thin<Point extends { tokens: number }>(points: Point[], most = MOST_POINTS): Point[] {
  if (points.length <= most) return points;
  const stretch = Math.ceil(points.length / (most / 2));
  const kept: Point[] = [];
  for (let start = 0; start < points.length; start += stretch) {
    const part = points.slice(start, start + stretch);
    const bySize = part.toSorted((a, b) => a.tokens - b.tokens);
    kept.push(...part.filter((point) => point === bySize[0] || point === bySize.at(-1)));
  }
  return kept;
}

async function occupancyOf(db: Db, name: string): Promise<Occupancy> {
  const { session, thread } = parseThreadName(name);
  const turns = await rowsOf<{ at: number; tokens: number }>(
    db,
    sql`select at::float8, prompt as tokens from ${requestsOnce(sql`session = ${session}`)} requests
        where thread = ${thread} and purpose = 'turn' order by at, id`,
  );
  const scope = scopeOf(COMPACTIONS, onlySessions(ALL_HISTORY, [session]), sql`f.thread = ${thread}`);
  return {
    thread: name,
    points: thin(turns).map(({ at, tokens }) => ({ at: instant(at), tokens })),
    compactions: (await listCompactions(db, scope)).reverse(),
  };
}

export function readOccupancy(db: Db, threads: string[]): Promise<Occupancy[]> {
  return Promise.all(threads.map((name) => occupancyOf(db, name)));
}
