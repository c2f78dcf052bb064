import { sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import type { CacheLifetimes, LifetimeRow } from '@/lib/core/answers';
import { lifetimeSetting } from '@/lib/core/cache/causes';
import { compareText, sumOf } from '@/lib/core/collections';
import type { Dimension, Query } from '@/lib/core/query';
import { groupingOf, inOrder, sumGroups } from '@/lib/usage/grouping';
import { dollars } from '@/lib/usage/sums';
import { CACHE_SLOTS } from './misses';

const SUMS = {
  requests: 'sum(f.replayed)',
  gapsWithinHour: 'sum(f.gaps_within_hour)',
  gapsOverHour: 'sum(f.gaps_over_hour)',
  short: 'sum(f.short_nano_usd)',
  long: 'sum(f.long_nano_usd)',
  avoided: 'sum(f.avoided_nano_usd)',
};
const KEYS = { threads: sql`case when f.thread = '' then 'main' else 'subagents' end`, lifetime: sql`f.lifetime` };

export async function readCacheLifetimes(db: Db, query: Query, by: Dimension[] = []): Promise<CacheLifetimes> {
  const grouping = await groupingOf(db, CACHE_SLOTS, query, by, sql`f.replayed > 0`);
  const groups = await sumGroups<keyof typeof SUMS, Pick<LifetimeRow, keyof typeof KEYS>>(db, grouping, SUMS, KEYS);
  const rows = groups.map(({ labels, threads, lifetime, short, long, avoided, ...counts }) => {
    const saving = Math.max(lifetime === '5m' ? short - long : long - short, 0);
    const other = lifetime === '5m' ? '1h' : '5m';
    const { requests, gapsWithinHour, gapsOverHour } = counts;
    const row: LifetimeRow = {
      threads,
      lifetime,
      requests,
      gapsWithinHour,
      gapsOverHour,
      cost5mUsd: dollars(short),
      cost1hUsd: dollars(long),
      cheaper: saving > 0 ? other : lifetime,
      savingUsd: dollars(saving),
      missOverlapUsd: saving > 0 ? dollars(avoided) : 0,
      change: saving > 0 ? `Set ${lifetimeSetting(threads, other)} in Claude Code’s settings.` : null,
    };
    return { ...labels, ...row };
  });
  inOrder(rows, by, (a, b) => b.savingUsd - a.savingUsd || compareText(a.threads + a.lifetime, b.threads + b.lifetime));
  return { rows, savingUsd: sumOf(rows, (row) => row.savingUsd) };
}
