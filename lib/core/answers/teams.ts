import { z } from 'zod';
import type { Principal } from '../access';
import type { Query } from '../query';
import { instant, listOf } from './parts';

export const Privacy = z.object({
  limitPersonFigures: z.boolean().describe("Only admins and the person concerned see a person's figures."),
});
export type Privacy = z.infer<typeof Privacy>;

export const SavedView = z.object({
  id: z.string(),
  name: z.string(),
  path: z.string().describe('A page of this server.'),
  search: z.string().describe('Its parameters, without the `?`.'),
  shared: z.boolean().describe("Everybody's list has it."),
  own: z.boolean().describe("It is the asker's."),
  by: z.string().nullable().describe('Who saved it. Null without an account.'),
});
export type SavedView = z.infer<typeof SavedView>;

export const QuietRow = z
  .object({
    person: z.string().nullable().describe('Null for a machine that several people share.'),
    team: z.string().nullable(),
    machine: z.string().nullable(),
    lastHeardAt: instant.nullable().describe('Null for somebody with an account who has never sent anything.'),
    daysLeft: z
      .number()
      .nullable()
      .describe(
        'Until the clients start to delete work done since then. Zero once they may have. Null with `lastHeardAt`.',
      ),
  })
  .describe('A machine, or a person with no machine of their own, that nothing has come from for too long.');
export type QuietRow = z.infer<typeof QuietRow>;

export const Quiet = listOf(QuietRow)
  .extend({
    afterHours: z
      .number()
      .describe('How long a silence counts: the setting of the ready-made rule "Collector gone quiet".'),
  })
  .describe('The fewest days left come first, then those who never sent anything, then those whose time has run out.');
export type Quiet = z.infer<typeof Quiet>;

export interface TeamViewReads {
  privacy(): Promise<Privacy>;
  /** The asker's own and the shared ones, by name. */
  savedViews(asker: Principal): Promise<SavedView[]>;
  /** As of now. Only the person and team filters narrow it. */
  quiet(query: Query): Promise<Quiet>;
}
