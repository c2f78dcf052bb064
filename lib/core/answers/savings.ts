import { z } from 'zod';
import type { Query } from '../query';

export const SavingArea = z.enum(['cache', 'model', 'agents', 'components']);
export type SavingArea = z.infer<typeof SavingArea>;

export const Saving = z.object({
  area: SavingArea,
  title: z.string(),
  evidence: z.string().describe('What was seen, in a sentence.'),
  change: z.string().describe('What to do.'),
  monthlyUsd: z.number().describe('Per 30 days, once the actions before it are taken. These add up.'),
  aloneMonthlyUsd: z.number().describe('The same if it were the only action taken.'),
  priceComparisonOnly: z
    .boolean()
    .describe("The same tokens at another model's rates. Nothing says that it would do the work as well."),
  link: z.string().describe('The page that holds the evidence, with its period.'),
});
export type Saving = z.infer<typeof Saving>;

export const Savings = z
  .object({
    rows: z.array(Saving),
    totalMonthlyUsd: z.number().describe('Without the price comparisons.'),
    days: z
      .number()
      .describe('The days from which a month is projected: those of the period that have history, and at least seven.'),
  })
  .describe('Rows are the largest first, with the price comparisons last.');
export type Savings = z.infer<typeof Savings>;

export interface SavingsReads {
  savings(query: Query): Promise<Savings>;
}
