import { Duplex } from 'node:stream';
import type { Worker } from 'node:worker_threads';

const TERMINATE = Buffer.from([0x58, 0, 0, 0, 4]);
/** The message field of a fatal error. */
const LAST_WORDS = /\0V(?:FATAL|PANIC)\0C\w{5}\0M([^\0]*)/;

/** The worker's message port, as the socket that postgres.js expects. No real socket is opened. */
export function workerSocket(worker: Worker): Duplex {
  let latest: Uint8Array = new Uint8Array();
  const receive = (replies: Uint8Array): void => {
    latest = replies;
    socket.push(replies);
  };
  const fail = (): void => {
    const cause = Buffer.from(latest).toString().match(LAST_WORDS)?.[1];
    socket.destroy(new Error(`the embedded database stopped${cause ? ` (${cause})` : ''}`));
  };
  const socket = new Duplex({
    read() {},
    write(chunk: Buffer, _encoding, done) {
      // Terminate would end the one session there is; the worker is closed separately.
      if (!chunk.equals(TERMINATE)) {
        const copy = new Uint8Array(chunk);
        worker.postMessage(copy, [copy.buffer]);
      }
      done();
    },
    final(done) {
      socket.push(null);
      done();
    },
    destroy(error, done) {
      worker.off('message', receive).off('exit', fail);
      done(error);
    },
  });
  worker.on('message', receive).on('exit', fail);
  return Object.assign(socket, { readyState: 'open' });
}
