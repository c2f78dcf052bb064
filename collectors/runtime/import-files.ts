import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { ImportProgress } from '@/lib/core/answers';
import type { Batch, Checkpoint, FactSink, PendingFile } from '@/lib/core/batch';
import { sumOf } from '@/lib/core/collections';
import { packageFile } from '@/lib/core/package-files';
import type { Sender } from '../format';
import { scanRoots } from './scan';
import type { ReadingJob } from './worker';

const MOST_WORKERS = 3;
const BYTES_PER_WORKER = 32 * 2 ** 20;
/** Larger batches cost less, but reads and other ingest wait for each. */
const BATCH_FACTS = { shared: 1500, alone: 8000 };
const COMMAND_FLAGS = [
  // An import is over before V8's deeper inlining has paid for its compiling.
  '--max-inlined-bytecode-size-cumulative=150',
  // Otherwise a long one lets garbage pile up to several times what it holds.
  '--heap-growing-percent=50',
];

export interface ImportOptions extends Sender {
  onProgress?(progress: ImportProgress): void;
  /** Stops after the batch in hand. The next import carries on from there. */
  signal?: AbortSignal;
  /** Nobody else uses the sink meanwhile. */
  isAlone?: boolean;
  /** The sink needs no core to itself, as the embedded database or a server does. */
  mayUseEveryCore?: boolean;
}

export interface ImportResult {
  /** Files in a known format that had not changed. */
  upToDate: string[];
  /** Where each of the other files now stands. */
  checkpoints: Checkpoint[];
  newBytes: number;
  /** Whether what was read placed a session in a project on this machine. */
  sawProject?: boolean;
}

const sharedCounter = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));
const bytesRead = ({ checkpoint, sizeBytes }: PendingFile): number =>
  checkpoint && checkpoint.readBytes <= sizeBytes ? checkpoint.readBytes : 0;

async function runWorker(job: ReadingJob, store: (batch: Batch) => Promise<void>, signal: AbortSignal): Promise<void> {
  const worker = new Worker(packageFile('dist', 'reading-worker.js'), { workerData: job });
  try {
    for await (const [json] of on(worker, 'message', { close: ['exit'], signal })) {
      signal.throwIfAborted();
      await store(JSON.parse(json));
      Atomics.add(job.acknowledged, 0, 1);
      Atomics.notify(job.acknowledged, 0);
    }
  } finally {
    await worker.terminate();
  }
}

/** Reads what is new under the roots into a sink, the newest files first. Resolves once all is acknowledged. */
export async function importFiles(roots: string[], sink: FactSink, options: ImportOptions): Promise<ImportResult> {
  const { pending, upToDate } = await sink.plan(scanRoots(roots));
  if (pending.length === 0) return { upToDate, checkpoints: [], newBytes: 0 };
  const files = pending.sort((a, b) => b.modifiedAt - a.modifiedAt);

  const offsets = new Map(files.map((file) => [file.path, bytesRead(file)]));
  const reached = new Map<string, Checkpoint>();
  const totalBytes = sumOf(files, (file) => file.sizeBytes - bytesRead(file));
  let doneBytes = 0;
  let sawProject = false;
  const report = (): void =>
    options.onProgress?.({ doneFiles: reached.size, totalFiles: files.length, doneBytes, totalBytes });
  const store = async (batch: Batch): Promise<void> => {
    await sink.ingest(batch);
    sawProject ||= Boolean(batch.folders?.length);
    for (const checkpoint of batch.checkpoints) {
      const gained = Math.max(0, checkpoint.readBytes - (offsets.get(checkpoint.path) ?? 0));
      doneBytes = Math.min(totalBytes, doneBytes + gained);
      offsets.set(checkpoint.path, checkpoint.readBytes);
      reached.set(checkpoint.path, { ...checkpoint, state: null });
    }
    report();
  };
  report();

  if (options.isAlone) for (const flag of COMMAND_FLAGS) setFlagsFromString(flag);
  const cores = availableParallelism() - (options.mayUseEveryCore ? 0 : 1);
  const useful = Math.min(MOST_WORKERS, cores, files.length, totalBytes / BYTES_PER_WORKER);
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  const sender = { person: options.person, personAssumed: options.personAssumed };
  const batchFacts = options.isAlone ? BATCH_FACTS.alone : BATCH_FACTS.shared;
  const nextFile = sharedCounter();
  const work = (): Promise<void> =>
    runWorker({ files, sender, nextFile, acknowledged: sharedCounter(), batchFacts }, store, signal).catch((error) =>
      failure.abort(error),
    );
  await Promise.all(Array.from({ length: Math.max(1, Math.floor(useful)) }, work));
  failure.signal.throwIfAborted();
  return { upToDate, checkpoints: [...reached.values()], newBytes: doneBytes, sawProject };
}
