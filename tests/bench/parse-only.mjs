// The floor of an import in Node: every line of the listed files through JSON.parse, on every core, and nothing kept.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { isMainThread, Worker, workerData } from 'node:worker_threads';

const shared = workerData ?? { list: process.argv[2], next: new Int32Array(new SharedArrayBuffer(4)) };
for (let core = 1; isMainThread && core < availableParallelism(); core += 1)
  new Worker(new URL(import.meta.url), { workerData: shared });

const files = JSON.parse(readFileSync(shared.list, 'utf8'));
const take = () => files[Atomics.add(shared.next, 0, 1)];
for (let file = take(); file; file = take()) {
  const bytes = readFileSync(file);
  for (let start = 0, end = bytes.indexOf(10); end !== -1; start = end + 1, end = bytes.indexOf(10, start))
    JSON.parse(bytes.toString('utf8', start, end));
}
