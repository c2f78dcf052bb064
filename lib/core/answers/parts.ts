// What many answers are built from.
import { z } from 'zod';
import { DIMENSIONS } from '../dimensions';

export const instant = z.iso.datetime();

export const Period = z.object({ from: z.iso.date(), to: z.iso.date() }).describe('Whole days, both ends included.');
export type Period = z.infer<typeof Period>;

const label = z.string().nullable().optional();
/** A row's value of each dimension that it is grouped by. Null is unknown. */
export const Labels = z.object(
  Object.fromEntries(DIMENSIONS.map((name) => [name, label])) as Record<(typeof DIMENSIONS)[number], typeof label>,
);
export type Labels = z.infer<typeof Labels>;

const counts = z.object({
  total: z.int().describe('How many rows there are without paging.'),
  hidden: z
    .int()
    .optional()
    .describe("How many of those are other people's, which the limit on per-person figures leaves out of every page."),
});
export type List<Row> = { rows: Row[] } & z.infer<typeof counts>;

type Rows<Row extends z.ZodType> = { rows: z.ZodArray<Row> };

export const rowsOf = <Row extends z.ZodType>(row: Row): z.ZodObject<Rows<Row>> => z.object({ rows: z.array(row) });

export const listOf = <Row extends z.ZodType>(row: Row): z.ZodObject<Rows<Row> & typeof counts.shape> =>
  z.object({ rows: z.array(row), ...counts.shape });
