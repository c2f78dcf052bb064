// When a new folder appears in FAULT_MEMORY, each thread writes into it how much it holds after a garbage collection.
import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import vm from 'node:vm';
import { threadId } from 'node:worker_threads';

v8.setFlagsFromString('--expose-gc');
const collectGarbage = vm.runInNewContext('gc');

fs.watch(process.env.FAULT_MEMORY, { persistent: false }, (_event, name) => {
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  fs.writeFileSync(path.join(process.env.FAULT_MEMORY, name, `${threadId}-${heapUsed + arrayBuffers}`), '');
});
