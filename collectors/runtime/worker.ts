// Reads files off the main thread and posts their facts in batches.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { Batch, Checkpoint, PendingFile } from '@/lib/core/batch';
import { FactSet } from '@/lib/core/fact-set';
import type { Sender } from '../format';
import { readNote } from './notes';
import { readFile } from './read-file';
import { SeenFolders } from './seen-folders';

export interface ReadingJob {
  files: PendingFile[];
  sender: Sender;
  /** Shared by all workers: the index of the next file to take. */
  nextFile: Int32Array;
  /** This worker's own: how many of its batches have been acknowledged. */
  acknowledged: Int32Array;
  batchFacts: number;
}

const BATCH_FILES = 500;
const BATCH_BYTES = 64 * 2 ** 20;
/** Enough to keep the database busy, few enough to bound memory. */
const MOST_UNACKNOWLEDGED = 3;

const { files, sender, nextFile, acknowledged, batchFacts } = workerData as ReadingJob;
const facts = new FactSet();
const seen = new SeenFolders();
const { findRepository } = seen;
const checkpoints = new Map<string, Checkpoint>();
let bytes = 0;
let posted = 0;

function post(): void {
  const batch: Batch = {
    facts: facts.take(),
    checkpoints: [...checkpoints.values()],
    folders: seen.take(sender.person),
  };
  checkpoints.clear();
  bytes = 0;
  // JSON crosses threads faster than a structured clone.
  (parentPort as MessagePort).postMessage(JSON.stringify(batch));
  posted += 1;
  Atomics.wait(acknowledged, 0, posted - MOST_UNACKNOWLEDGED);
}

for (let file = files[Atomics.add(nextFile, 0, 1)]; file; file = files[Atomics.add(nextFile, 0, 1)]) {
  let offset = 0;
  for (const checkpoint of readFile(file, { ...sender, path: file.path, facts, findRepository, readNote })) {
    checkpoints.set(file.path, checkpoint);
    bytes += checkpoint.readBytes - offset;
    offset = checkpoint.readBytes;
    if (facts.size >= batchFacts || checkpoints.size >= BATCH_FILES || bytes >= BATCH_BYTES) post();
  }
}
if (checkpoints.size > 0) post();
