// Shifts this process's wall clock by the milliseconds in a file. Timers and the machine's own clock stay as they are.
import fs from 'node:fs';

const realNow = Date.now;
const now = () => realNow() + Number(fs.readFileSync(process.env.FAULT_CLOCK, 'utf8'));

Date.now = now;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, made) => Reflect.construct(target, args.length > 0 ? args : [now()], made),
});
