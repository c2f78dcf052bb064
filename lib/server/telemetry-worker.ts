import { parentPort } from 'node:worker_threads';
import { isUserError, TooLarge } from '@/lib/core/errors';
import { type Export, type Reply, readHere } from './telemetry-export';

function replyTo(sent: Export): Reply {
  try {
    return { json: JSON.stringify(readHere(sent)) };
  } catch (error) {
    // Thrown, it would end the thread, and fail the exports that wait behind this one.
    if (!isUserError(error)) return { fault: error };
    return { refusal: error.message, tooLarge: error instanceof TooLarge };
  }
}

parentPort?.on('message', (sent: Export) => parentPort?.postMessage(replyTo(sent)));
