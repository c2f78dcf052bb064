// What waits on disk: hook payloads in the spool, and a collector's facts and notes.
import assert from 'node:assert';
import fs from 'node:fs';
import path from 'node:path';
import { drainSpool } from '@/collectors/runtime/spool-drain';
import { Shelf } from '@/lib/collector/stored';
import { Waiting } from '@/lib/collector/waiting';
import { factsSchema } from '@/lib/core/facts';
import { validate } from '@/lib/core/validate';
import { recordEvent } from '@/lib/hook/record';
import { mutate } from '../mutate';
import { fixtures, linesOf, type Target } from '../target';
import { recordedFacts } from './telemetry';

export function recordedPayloads() {
  return fixtures(/^claude-code-hooks\/.*l$|hooks\.jsonl$/).flatMap((file) => {
    const client = file.match(/fixtures\/(claude-code|codex|gemini)/)[1];
    return linesOf(file).map((line) => {
      const record = JSON.parse(line);
      return { client, text: JSON.stringify(record.payload ?? record) };
    });
  });
}

const filesIn = (folder: string) => fs.readdirSync(folder).map((name) => path.join(folder, name));

const spool: Target = {
  cases: 10,
  prepare({ folder, api }) {
    const payloads = recordedPayloads();
    return async (random) => {
      for (let left = 40; left > 0; left -= 1) {
        const { client, text } = random.pick(payloads);
        recordEvent([folder], client, mutate(random, text));
      }
      const files = filesIn(folder);
      for (const file of files) {
        if (random.chance(0.3)) fs.writeFileSync(file, mutate(random, fs.readFileSync(file, 'utf8')));
      }
      const drained = drainSpool(folder, { ingest: (batch) => api.store(batch) }, { person: 'tester' });
      assert.equal(await drained.finally(() => filesIn(folder).map((file) => fs.rmSync(file))), files.length);
    };
  },
};

const outbox: Target = {
  cases: 30,
  prepare({ folder }) {
    const facts = recordedFacts();
    return async (random, index) => {
      const own = path.join(folder, `${index}`);
      const waiting = new Waiting(own);
      waiting.add({ facts, receipts: [{ client: 'codex', channel: 'logs', reason: '', records: 1 }] });
      for (const file of filesIn(path.join(own, 'waiting'))) {
        const [line] = linesOf(file);
        fs.writeFileSync(file, `${mutate(random, line)}\n${line}`);
      }
      const sent = [];
      // The server would refuse the whole upload for one fact that is not valid.
      const add = async (parcel) => sent.push(...validate(factsSchema, parcel.facts).requests);
      await waiting.send({ add, flush: async () => {} } as never, () => true);
      assert(sent.length >= facts.requests.length, 'a damaged line held up the sound one beside it');

      fs.writeFileSync(path.join(own, '0.json'), mutate(random, '[["a",{"b":1}],["c",2]]'));
      new Shelf(own).entries();
    };
  },
};

export const HOOKS = { 'hooks-and-spool': spool, outbox };
