import { parentPort, workerData } from 'node:worker_threads';
import { isUserError, TooLarge } from '@/lib/core/errors';
import { prepareHere, type Reply } from './billing-upload';

try {
  parentPort?.postMessage({ exports: prepareHere(workerData) } satisfies Reply);
} catch (error) {
  if (!isUserError(error)) throw error;
  parentPort?.postMessage({ refusal: error.message, tooLarge: error instanceof TooLarge } satisfies Reply);
}
