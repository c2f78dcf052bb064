import { z } from 'zod';
import { instant } from './parts';
export const BackupReason = z.enum(['daily', 'before-migration', 'before-restore', 'after-erasure', 'requested']);
export type BackupReason = z.infer<typeof BackupReason>;

export const KeptBackup = z
  .object({ name: z.string(), reason: BackupReason, at: instant, sizeBytes: z.int() })
  .describe("A file in the data folder's `backups`.");
export type KeptBackup = z.infer<typeof KeptBackup>;

export const KeptBackups = z.object({ folder: z.string(), rows: z.array(KeptBackup) });
export type KeptBackups = z.infer<typeof KeptBackups>;

export const Retention = z.object({
  days: z.number().nullable().describe('Null while retention is off.'),
  frozenBefore: instant.nullable().describe('Facts from before this are refused. It never moves back.'),
  frozenSessions: z.int(),
  refused: z.int().describe('Records that were refused as expired. A replay counts again.'),
});
export type Retention = z.infer<typeof Retention>;

export const RetentionPreview = z
  .object({
    days: z.number(),
    frozenBefore: instant,
    sessions: z.int(),
    requests: z.int(),
    toolCalls: z.int(),
    otherEvents: z.int(),
    straddling: z
      .number()
      .describe(
        'Sessions that began before the line and went on after it. They keep their facts until they end before it.',
      ),
  })
  .describe('What a setting would remove now.');
export type RetentionPreview = z.infer<typeof RetentionPreview>;

export const ErasurePreview = z.object({
  names: z.array(z.string()).describe("Their name in the data, and their account's address."),
  hasAccount: z.boolean(),
  sessions: z.int(),
  requests: z.int(),
  costUsd: z.number(),
});
export type ErasurePreview = z.infer<typeof ErasurePreview>;

export const Erasure = ErasurePreview.extend({
  backupsRemoved: z.int().describe('Those in the data folder, which a new one replaces.'),
});
export type Erasure = z.infer<typeof Erasure>;

export const ErasureRow = z
  .object({
    at: instant,
    sessions: z.int(),
    readmitted: z.boolean().describe('Whether later work under the name is metered again.'),
  })
  .describe('It does not say whose.');
export type ErasureRow = z.infer<typeof ErasureRow>;

export interface CareReads {
  keptBackups(): Promise<KeptBackups>;
  retention(): Promise<Retention>;
  previewRetention(days: number): Promise<RetentionPreview>;
  previewErasure(person: string): Promise<ErasurePreview>;
  erasures(): Promise<ErasureRow[]>;
}
