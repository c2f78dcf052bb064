import { z } from 'zod';
import { nameSchema } from '@/lib/core/facts';
import type { OwnPrices } from '@/lib/core/rates';

const MOST_ENTRIES = 1000;
const MOST_USD_PER_MILLION = 10_000;

const scope = z.object({
  model: nameSchema.trim().regex(/^([^*]+\*?|\*)$/, 'give a model id, or the start of one followed by *'),
  from: z.iso.date('write the day like 2026-12-31').optional(),
});
const rate = z.number().min(0).max(MOST_USD_PER_MILLION);

const eachOnce = (entries: z.infer<typeof scope>[]): boolean =>
  new Set(entries.map(({ model, from }) => `${model} ${from}`)).size === entries.length;
const REPEATED = 'two entries have the same model and first day';

export const ownPricesSchema: z.ZodType<OwnPrices> = z.object({
  rates: z
    .array(scope.extend({ input: rate, output: rate, cacheRead: rate, cacheWrite: rate, cacheWrite1h: rate }))
    .max(MOST_ENTRIES)
    .refine(eachOnce, REPEATED),
  discounts: z
    .array(scope.extend({ percent: z.number().min(0).max(100) }))
    .max(MOST_ENTRIES)
    .refine(eachOnce, REPEATED),
});
