// Kills this process inside a piece of work. A step is a message to the database, or a change to a file.
// The work lasts from the first step that matches `from` to the next that matches `until`.
// Without a `step` to die at, it is a rehearsal, and only records when each step was taken.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import { isMainThread, Worker } from 'node:worker_threads';

const { from, until, step, delayMs, record } = JSON.parse(process.env.FAULT_TRIPWIRE);
const times = [];
let state = 'before';

function after(text) {
  if (state === 'before' && new RegExp(from, 'i').test(text)) state = 'inside';
  else if (state === 'inside' && until && new RegExp(until, 'i').test(text)) state = 'past';
  if (state !== 'inside' || times.push(performance.now()) - 1 !== step) return;
  fs.writeFileSync(record, JSON.stringify(times));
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

const opening = (bytes) => (bytes instanceof Uint8Array ? Buffer.from(bytes.subarray(0, 400)).toString() : undefined);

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
  process.on('exit', () => fs.writeFileSync(record, JSON.stringify(times)));
}
