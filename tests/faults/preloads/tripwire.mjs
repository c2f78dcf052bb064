// Kills this process inside a piece of work. A step is a message to the database, or a change to a file.
// Steps are counted from the first that matches `marks`. With no `step` to die at, it only records them.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import { isMainThread, Worker } from 'node:worker_threads';

const { marks, step, delayMs, record } = JSON.parse(process.env.FAULT_TRIPWIRE);
const steps = [];
const save = () => fs.writeFileSync(record, JSON.stringify(steps));

function after(text) {
  const isMark = new RegExp(marks, 'i').test(text);
  if (steps.length === 0 && !isMark) return;
  if (steps.push({ at: performance.now(), isMark, isCommit: /commit\0/i.test(text) }) - 1 !== step) return;
  save();
  // Meanwhile the database or the disk gets on with this step, and the work cannot take its next one.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delayMs);
  process.kill(process.pid, 'SIGKILL');
}

function watch(owner, method, describe) {
  const original = owner[method];
  owner[method] = function (...args) {
    const text = describe.apply(this, args);
    const result = original.apply(this, args);
    if (text !== undefined) after(text);
    return result;
  };
}

const opening = (bytes) => (bytes instanceof Uint8Array ? Buffer.from(bytes.subarray(0, 2000)).toString() : undefined);

if (isMainThread) {
  const databasePort = Number(URL.parse(process.env.HARNESSMETER_DATABASE_URL)?.port || 5432);
  watch(Worker.prototype, 'postMessage', (message) => (message === 'close' ? message : opening(message)));
  watch(net.Socket.prototype, 'write', function (bytes) {
    return this.remotePort === databasePort ? opening(bytes) : undefined;
  });
  for (const method of ['mkdir', 'rename', 'rm']) watch(fs.promises, method, (file) => `${method} ${file}`);
  // A database has a thousand files, which would take nearly all the kills.
  let copies = 0;
  watch(fs.promises, 'copyFile', (file) => (copies++ % 20 === 0 ? `copy ${file}` : undefined));
  syncBuiltinESMExports();
  process.on('exit', save);
}
