import { z } from 'zod';
import { ownPricesSchema, tokenRatesSchema } from '../own-prices';
import type { Page } from '../query';
import { RATE_SOURCES } from '../rates';
import { CHANNELS } from '../vocabulary';
import { instant, listOf } from './parts';

export const SourceFileRow = z.object({
  path: z.string(),
  client: z.string().nullable().describe('The client whose format it has.'),
  sizeBytes: z.int(),
  readBytes: z.int().describe('Less than `sizeBytes` while the last line is unfinished.'),
  lines: z.int(),
  skipped: z.record(z.string(), z.number()).describe('Lines per reason, in plain words.'),
  problem: z.string().nullable().describe('Why the file as a whole was skipped.'),
  deleted: z.boolean().describe('The file is gone. What was read from it stays.'),
  readAt: instant,
});
export type SourceFileRow = z.infer<typeof SourceFileRow>;

export const Sources = listOf(SourceFileRow)
  .extend({
    totals: z.object({
      files: z.int(),
      readBytes: z.int(),
      lines: z.int(),
      skippedLines: z.int(),
      skippedFiles: z.int(),
      deletedFiles: z.int(),
      lastReadAt: instant.nullable(),
    }),
    reasons: z
      .array(z.object({ reason: z.string(), files: z.int(), lines: z.int().nullable() }))
      .describe('Every reason for skipping, commonest first. `lines` is null where whole files were skipped.'),
  })
  .describe('Rows are the most recently read first.');
export type Sources = z.infer<typeof Sources>;

export const CoverageRow = z.object({
  machine: z.string(),
  machineId: z.string(),
  person: z
    .string()
    .nullable()
    .describe("Whose key the machine sends with. Null for a shared key, and for a server's own machine."),
  client: z.string(),
  channels: z
    .array(z.object({ channel: z.enum(CHANNELS), records: z.int(), lastAt: instant }))
    .describe("Those that have reported. A file's records are its lines."),
  gaps: z
    .array(z.object({ channel: z.enum(CHANNELS), fault: z.boolean(), advice: z.string() }))
    .describe('What is missing, what it would add, and how to turn it on. A fault means that no usage arrives at all.'),
});
export type CoverageRow = z.infer<typeof CoverageRow>;

export const Coverage = z.object({
  rows: z.array(CoverageRow),
  itemised: z
    .array(z.object({ client: z.string(), sessions: z.int(), reportedUsd: z.number(), notItemisedUsd: z.number() }))
    .describe('Per client, over the sessions for which it gave its own total. At list prices, as that total is.'),
  refused: z
    .array(
      z.object({
        client: z.string(),
        channel: z.enum(CHANNELS),
        reason: z.string(),
        records: z.int(),
        lastAt: instant,
      }),
    )
    .describe('Live records that were rejected or dropped, commonest first.'),
  planLimits: z
    .array(
      z.object({
        client: z.string(),
        person: z.string().nullable(),
        windowMinutes: z.number(),
        usedPercent: z.number(),
        resetsAt: instant,
      }),
    )
    .describe('The windows that have not reset yet.'),
});
export type Coverage = z.infer<typeof Coverage>;

export const Prices = ownPricesSchema.extend({
  models: z
    .array(
      z.object({
        model: z.string(),
        requests: z.int(),
        rates: tokenRatesSchema.nullable(),
        source: z.enum(RATE_SOURCES).nullable(),
      }),
    )
    .describe("Every model seen, with today's standard rates after discounts. Null rates mean unpriced."),
});
export type Prices = z.infer<typeof Prices>;

export const ImportProgress = z.object({
  doneFiles: z.int(),
  totalFiles: z.int(),
  doneBytes: z.int(),
  totalBytes: z.int(),
});
export type ImportProgress = z.infer<typeof ImportProgress>;

export const Status = z.object({
  version: z.string(),
  demo: z.boolean(),
  storage: z.enum(['embedded', 'postgres']),
  timeZone: z.string().describe('The zone of reads that name none.'),
  firstAt: instant.nullable().describe('The first request stored. Null without data.'),
  lastAt: instant.nullable().describe('The last request stored.'),
  revision: z.string().describe('Changes whenever stored data does.'),
  following: z
    .array(z.object({ path: z.string(), exists: z.boolean() }))
    .describe('The agent folders being followed; empty under `--no-watch`.'),
  importing: ImportProgress.nullable().describe('Set while the server reads a backlog.'),
  analysing: z
    .boolean()
    .describe('Set until a large import is analysed. Meanwhile pages show part of it; the API waits.'),
});
export type Status = z.infer<typeof Status>;

export interface InstallationReads {
  sources(only: 'all' | 'skipped', page?: Page): Promise<Sources>;
  coverage(): Promise<Coverage>;
  prices(): Promise<Prices>;
  status(): Promise<Status>;
}
