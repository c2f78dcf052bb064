// A large export takes seconds to read, so that is done off the main thread.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { readExport } from '@/collectors/billing/read-export';
import { type PreparedExport, prepareExport } from '@/lib/billing/prepare';
import type { Notation } from '@/lib/core/billing/lines';
import { TooLarge, UserError } from '@/lib/core/errors';
import { packageFile } from '@/lib/core/package-files';

/** Anything shorter is read in less time than a worker takes to start. */
const WORKER_FROM_CHARS = 2 ** 19;

export type Job = { text: string; notation: Notation };
export type Reply = { exports: PreparedExport[] } | { refusal: string; tooLarge: boolean };

export const prepareHere = ({ text, notation }: Job): PreparedExport[] => readExport(text, notation).map(prepareExport);

export async function prepareFile(job: Job): Promise<PreparedExport[]> {
  if (job.text.length < WORKER_FROM_CHARS) return prepareHere(job);
  const worker = new Worker(packageFile('dist', 'billing-worker.js'), { workerData: job });
  const [reply] = (await once(worker, 'message')) as [Reply];
  if ('refusal' in reply) throw new (reply.tooLarge ? TooLarge : UserError)(reply.refusal);
  return reply.exports;
}
