// Tries cases until it is done or killed. It names each before it starts, so that the supervisor knows what killed it.
import assert from 'node:assert';
import fs from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { Random } from '@/lib/demo/random';
import { Api } from './api';
import type { Job, Report } from './supervise';
import { TARGETS } from './targets/index';
import { PLANTED } from './targets/planted';

const { seed, scale, names, first, folder, address }: Job = JSON.parse(process.argv[2]);
const report = (message: Report) => fs.writeSync(3, `${JSON.stringify(message)}\n`);
const api = new Api(address);
const all = { ...TARGETS, ...PLANTED };
const wanted = Object.keys(all).filter((name) => new RegExp(names).test(name));

for (const name of wanted.slice(first ? wanted.indexOf(first.name) : 0)) {
  const target = all[name];
  const from = name === first?.name ? first.index : 0;
  if (from === null) continue;
  report({ name, index: -1 });
  const made = await target.prepare({ folder: fs.mkdtempSync(path.join(folder, 'target-')), api });
  const cases = Array.isArray(made) ? made : Array(target.cases * scale).fill(made);
  const step = scale === 1 ? Math.ceil(cases.length / (target.cases ?? cases.length)) : 1;
  for (let index = from; index < cases.length; index += 1) {
    if ((index + seed) % step !== 0) continue;
    report({ name, index });
    try {
      const outcome = await cases[index](new Random(crc32(`${seed} ${name} ${index}`)), index);
      assert(!('polluted' in {}), "a key named __proto__ changed every object's prototype");
      if (outcome === false) report({ name, index, refused: true });
    } catch (error) {
      const where = error instanceof assert.AssertionError ? '' : error.stack?.match(/\n\s*(at \S+)/)?.[1];
      report({ name, index, failure: `${error.message.slice(0, 400)} ${where ?? ''}`.trim() });
    }
  }
}
process.exit(0);
