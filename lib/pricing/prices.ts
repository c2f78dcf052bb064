import { desc, sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { usageSlots } from '@/db/schema';
import type { Prices } from '@/lib/core/answers';
import { bookOf, readPricing } from './current-book';

export async function readPrices(db: Db): Promise<Prices> {
  const state = await readPricing(db);
  const book = await bookOf(state);
  const requests = sql<number>`sum(${usageSlots.requests})::float8`;
  const seen = await db
    .select({ model: sql<string>`${usageSlots.model}`, requests })
    .from(usageSlots)
    .groupBy(usageSlots.model)
    .orderBy(desc(requests), usageSlots.model);
  const models = seen.map((row) => {
    const tariff = book.tariff({ model: row.model, at: Date.now(), speed: null, tier: null, region: null });
    return { ...row, rates: tariff?.steps.at(-1)?.rates ?? null, source: tariff?.source ?? null };
  });
  return { ...state.own, models };
}
