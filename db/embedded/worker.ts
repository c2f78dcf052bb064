// Runs PGlite off the main thread, since a query blocks whichever thread it is on.
import { on } from 'node:events';
import { closeSync, fsyncSync, openSync } from 'node:fs';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { withCopyIn } from './copy-in';

const SETTINGS = {
  // PGlite's fdatasync does nothing; its fsync can be supplied.
  wal_sync_method: 'fsync',
  wal_level: 'minimal',
  max_wal_senders: '0',
  wal_init_zero: 'off',
  wal_recycle: 'off',
  shared_buffers: '64MB',
  work_mem: '32MB',
  random_page_cost: '1.1',
  // A tenth of the usual sample keeps ANALYZE short: everything else waits for it.
  default_statistics_target: '10',
};

interface NodeFileSystem {
  realPath(node: unknown): string;
  stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): number };
}

/** PGlite never syncs on its own. Folders have no descriptor of their own in its file system. */
function supplyFsync(files: NodeFileSystem): void {
  files.stream_ops.fsync = ({ nfd, node }) => {
    if (nfd !== undefined) fsyncSync(nfd);
    else if (process.platform !== 'win32') {
      const folder = openSync(files.realPath(node), 'r');
      fsyncSync(folder);
      closeSync(folder);
    }
    return 0;
  };
}

const port = parentPort as MessagePort;
const { folder, isThrowAway } = workerData as { folder: string; isThrowAway: boolean };
const database = await PGlite.create({
  dataDir: folder,
  startParams: [
    // -F turns fsync off. Syncing a backup's copy would only hold up the real database's commits.
    ...PGlite.defaultStartParams.filter((parameter) => isThrowAway || parameter !== '-F'),
    ...Object.entries(SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
  ],
  extensions: {
    // An extension is the only way in before start-up, and crash recovery has to sync too.
    fsync: {
      name: 'fsync',
      setup: async (_database, options) => ({
        emscriptenOpts: {
          ...options,
          preRun: [...options.preRun, (module: { NODEFS: NodeFileSystem }) => supplyFsync(module.NODEFS)],
        },
      }),
    },
  },
});

/** What PGlite throws to get back to its main loop after an ordinary SQL error. */
const RECOVERABLE = 100;
let parts: Uint8Array[] = [];

// PGlite ignores anything else too, even a panic over a log that cannot be written, and would go on in that state.
const { _PostgresMainLoopOnce: takeMessage } = database.Module;
database.Module._PostgresMainLoopOnce = () => {
  try {
    takeMessage();
  } catch (error) {
    if ((error as { status?: number } | null)?.status === RECOVERABLE) throw error;
    // Postgres's last words name the cause.
    port.postMessage(Buffer.concat(parts));
    process.exit(1);
  }
};

const exchange = withCopyIn(async (messages) => {
  // PGlite's other raw calls also parse every reply, and keep the rows for ever. Each part is a view of its memory.
  parts = [];
  await database.execProtocolRawStream(messages, { syncToFs: false, onRawData: (part) => parts.push(part.slice()) });
  return Buffer.concat(parts);
});

port.postMessage('ready');
for await (const [message] of on(port, 'message') as AsyncIterable<[Uint8Array<ArrayBuffer> | 'close']>) {
  if (message === 'close') break;
  const replies = new Uint8Array(await exchange(Buffer.from(message.buffer)));
  if (replies.length > 0) port.postMessage(replies, [replies.buffer]);
}
await database.close();
process.exit(0);
