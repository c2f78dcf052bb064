import { z } from 'zod';
import type { Query } from '../query';
import { instant } from './parts';
export const ConflictRow = z
  .object({
    holder: z.string(),
    heldIn: z.string().describe("The holder's session."),
    person: z.string().describe('Who also sent it.'),
    session: z.string().describe('The session in which they did.'),
    project: z.string().nullable(),
    requests: z
      .int()
      .describe(
        'With neither requests nor other events, the two only used one session id, and each has their own events.',
      ),
    otherEvents: z.int(),
    costUsd: z.number().describe('Of those requests, as `person` sent them.'),
    raisedAt: instant,
    settled: z.boolean(),
  })
  .describe('What two people both sent. It counts once, for the holder.');
export type ConflictRow = z.infer<typeof ConflictRow>;

export const MachineRow = z.object({
  id: z.string(),
  name: z.string(),
  person: z
    .string()
    .nullable()
    .describe("Whose key it sends with. Null for a shared key, and for a server's own machine."),
  key: z.string().nullable().describe("The name of that key. Null for a server's own machine."),
  version: z.string().nullable().describe("Its collector's version. Null where clients send by themselves."),
  seenAt: instant
    .nullable()
    .describe("When it last sent anything, or only said hello. Null for a server's own machine."),
  waitingProjects: z
    .int()
    .nullable()
    .describe('The projects that it holds until its owner says whether to send them. Null if it has not said.'),
});
export type MachineRow = z.infer<typeof MachineRow>;

export const WaitingProjects = z
  .object({ projects: z.int(), machines: z.int() })
  .describe('What collectors now hold until their owners say whether to send it, and so no figure includes.');
export type WaitingProjects = z.infer<typeof WaitingProjects>;

export interface IdentityReads {
  /** Newest first. */
  conflicts(state: 'open' | 'settled'): Promise<ConflictRow[]>;
  /** Those heard from longest ago come first. */
  machines(): Promise<MachineRow[]>;
  /** Only the person and team filters apply. */
  waitingProjects(query: Query): Promise<WaitingProjects>;
}
