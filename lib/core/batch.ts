// What passes between a collector and ingest.
import { z } from 'zod';
import { cleanText, factsSchema, nameSchema } from './facts';
import type { Inventory } from './harness/inventory';
import { CHANNELS } from './vocabulary';

const path = z
  .string()
  .min(1, { abort: true })
  .max(8192)
  .regex(/^[^\0]*$/, { abort: true });
const size = z.int().min(0, { abort: true });

/** What tells, without opening it, whether a file changed. */
const fileStamp = z.object({ path, sizeBytes: size, modifiedAt: z.int() });

/** How far a file has been read. It is stored in the same transaction as the facts up to that point. */
const checkpoint = fileStamp.extend({
  readerVersion: z.int().min(0).max(1e6),
  client: nameSchema.nullable(),
  readBytes: size,
  /** A hash of the bytes at both ends of what was read. It tells a replaced file from a grown one. */
  fingerprint: nameSchema.nullable(),
  /** What the adapter must remember to carry on, as JSON: ids, counts and hashes. */
  state: z
    .string()
    .regex(/^[^\0]*$/)
    .nullable(),
  lines: size,
  skipped: z.record(nameSchema, size),
  problem: nameSchema.nullable(),
  deleted: z.boolean(),
});

/** How many records a live channel just delivered: taken if `reason` is empty, otherwise refused or dropped for it. */
const receipt = z.object({
  client: nameSchema,
  channel: z.enum(CHANNELS),
  reason: cleanText,
  records: size,
});

/** A project on the collector's machine in which a session ran. */
const seenFolder = z.object({ path, person: nameSchema.nullable() });

/** A folder whose harness is kept scanned. `user` is the client whose own folder it is, and null for a project. */
export const knownFolderSchema = seenFolder.extend({
  user: nameSchema.nullable(),
  seenAt: size,
  scannedAt: size.nullable(),
  /** What its last scan depended on, and a hash of their sizes and times. */
  watched: z.array(path).nullable(),
  stamp: nameSchema.nullable(),
});

export const batchSchema = z.object({
  facts: factsSchema,
  checkpoints: z.array(checkpoint),
  receipts: z.array(receipt).optional(),
  folders: z.array(seenFolder).optional(),
});

/** Every candidate file under some roots. */
export const scanSchema = z.object({ readerVersion: z.int(), roots: z.array(path), files: z.array(fileStamp) });

export type FileStamp = z.infer<typeof fileStamp>;
export type Checkpoint = z.infer<typeof checkpoint>;
export type Receipt = z.infer<typeof receipt>;
export type SeenFolder = z.infer<typeof seenFolder>;
export type KnownFolder = z.infer<typeof knownFolderSchema>;
/** `arrivedAt` is by the server's own clock, which also dates what carries no time. No sender can give it. */
export type Batch = z.infer<typeof batchSchema> & { arrivedAt?: number };
export type Scan = z.infer<typeof scanSchema>;

export interface PendingFile extends FileStamp {
  checkpoint: Checkpoint | null;
}

export interface ReadingPlan {
  /** Files that are new, changed or no longer found. */
  pending: PendingFile[];
  /** Unchanged files that are in a known format. */
  upToDate: string[];
}

/** Where a collector sends what it reads: the database in this process, or a running server. */
export interface FactSink {
  plan(scan: Scan): Promise<ReadingPlan>;
  /** Resolves after commit. Facts must come from a `FactSet`. */
  ingest(batch: Batch): Promise<void>;
}

/** Where a collector sends the harnesses that it scans, and keeps its notes on them. */
export interface HarnessSink {
  storeInventory(inventory: Inventory): Promise<void>;
  harnessFolders(): Promise<KnownFolder[]>;
  noteScanned(folder: KnownFolder): Promise<void>;
}
