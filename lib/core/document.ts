// What a message or a review says, before any format: all of it plain text.
import { z } from 'zod';

export const Figure = z.object({ label: z.string(), value: z.string(), note: z.string().optional() });
export type Figure = z.infer<typeof Figure>;

export const DocumentRow = z.object({
  cells: z.array(z.string()),
  path: z.string().optional().describe('Where the first cell leads.'),
  bar: z.number().optional().describe('From −1 to 1, for formats that can draw it.'),
});
export type DocumentRow = z.infer<typeof DocumentRow>;

export const DocumentTable = z.object({
  columns: z.array(z.string()),
  textColumns: z.int().describe('How many columns, from the left, hold text. The rest hold numbers.'),
  rows: z.array(DocumentRow),
});
export type DocumentTable = z.infer<typeof DocumentTable>;

export const Section = z.object({
  title: z.string(),
  summary: z.string().describe('The finding in a sentence or two. Chat messages show only this.'),
  path: z.string().optional().describe('The page with more.'),
  table: DocumentTable.optional(),
  notes: z.array(z.string()).optional(),
  method: z.string().optional().describe('How its estimates are made.'),
});
export type Section = z.infer<typeof Section>;

export const Document = z.object({
  title: z.string(),
  subtitle: z.string(),
  summary: z.string(),
  figures: z.array(Figure),
  sections: z.array(Section),
  link: z.object({ label: z.string(), path: z.string() }),
});
export type Document = z.infer<typeof Document>;
