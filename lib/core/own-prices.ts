import { z } from 'zod';
import { nameSchema } from './facts';

const MOST_ENTRIES = 1000;
const MOST_USD_PER_MILLION = 10_000;

const scope = z.object({
  model: nameSchema
    .trim()
    .regex(/^([^*]+\*?|\*)$/, 'give a model id, or the start of one followed by *')
    .describe('A model id, or the start of one followed by `*`.'),
  from: z.iso
    .date('write the day like 2026-12-31')
    .optional()
    .describe('The first UTC day it applies to. Without one it covers all history.'),
});
const rate = z.number().min(0).max(MOST_USD_PER_MILLION).describe('US dollars per million tokens.');
export const tokenRatesSchema = z.object({
  input: rate,
  output: rate,
  cacheRead: rate,
  cacheWrite: rate,
  cacheWrite1h: rate,
});

const eachOnce = (entries: z.infer<typeof scope>[]): boolean =>
  new Set(entries.map(({ model, from }) => `${model} ${from}`)).size === entries.length;
const REPEATED = 'two entries have the same model and first day';

export const ownPricesSchema = z.object({
  rates: z.array(scope.extend(tokenRatesSchema.shape)).max(MOST_ENTRIES).refine(eachOnce, REPEATED),
  discounts: z
    .array(scope.extend({ percent: z.number().min(0).max(100) }))
    .max(MOST_ENTRIES)
    .refine(eachOnce, REPEATED),
});
