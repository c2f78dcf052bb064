import assert from 'node:assert';
import fs from 'node:fs';
import path from 'node:path';
import { parseJson } from '@/collectors/fields';
import { readNote } from '@/collectors/runtime/notes';
import { readFile } from '@/collectors/runtime/read-file';
import { splitLines } from '@/collectors/runtime/split-lines';
import type { Checkpoint } from '@/lib/core/batch';
import { FactSet } from '@/lib/core/fact-set';
import { mutate, mutateBytes } from '../mutate';
import { fixtures, linesOf, type Target } from '../target';

function read(file: string, checkpoint: Checkpoint | null = null, facts = new FactSet()) {
  const context = { person: 'tester', path: file, facts, findRepository: () => null, readNote };
  const last = [...readFile({ path: file, sizeBytes: 0, modifiedAt: 0, checkpoint }, context)].at(-1);
  return { facts, checkpoint: last };
}

function runningTotal(line: Buffer | string) {
  const total = parseJson(line.toString())?.payload?.info?.total_token_usage;
  return [total?.input_tokens, total?.output_tokens].filter(Number.isSafeInteger).reduce((sum, each) => sum + each, 0);
}

/** Damaged copies go among the sound lines. The file is read in two goes, so that saved state is read back too. */
function sessionFiles(client: string, pattern: RegExp): Target {
  return {
    cases: 12,
    prepare({ folder, api }) {
      const root = path.resolve('tests/fixtures', client);
      fs.cpSync(root, folder, { recursive: true });
      const originals = fixtures(pattern);
      return async (random) => {
        const original = random.pick(originals);
        const file = path.join(folder, path.relative(root, original));
        const sound = read(original).facts.take().requests.length;
        const lines = linesOf(original).flatMap((line) => {
          const copy = random.chance(0.6) && mutate(random, line);
          // A higher running total is no damage that a reader could see: the next line is then one of Codex's roll-backs.
          return copy && runningTotal(copy) <= runningTotal(line) ? [line, copy] : [line];
        });
        const bytes = Buffer.concat(lines.flatMap((line) => [Buffer.from(line), Buffer.from('\n')]));
        const note = original.replace(/jsonl$/, 'meta.json');
        if (note !== original && fs.existsSync(note)) {
          fs.writeFileSync(file.replace(/jsonl$/, 'meta.json'), mutate(random, fs.readFileSync(note, 'utf8')));
        }
        fs.writeFileSync(file, bytes.subarray(0, random.between(0, bytes.length)));
        const begun = read(file);
        fs.writeFileSync(file, bytes);
        const { facts, checkpoint } = read(file, begun.checkpoint, begun.facts);
        const batch = { facts: facts.take(), checkpoints: [checkpoint] };
        await api.store(batch);
        assert.equal(checkpoint.readBytes, bytes.length, 'the file was not read to its end');
        const kept = batch.facts.requests.length;
        assert(kept >= sound, `${kept} of ${sound} sound requests are left in ${path.basename(file)}`);
      };
    },
  };
}

/** Any line may be damaged or missing, the first included. */
const damagedFiles: Target = {
  cases: 20,
  prepare({ folder, api }) {
    const originals = fixtures(/(projects|sessions|chats)\/.*\.jsonl(\.record)?$/);
    return (random) => {
      const original = random.pick(originals);
      const file = path.join(folder, path.basename(original));
      const lines = linesOf(original).map((line) => (random.chance(0.5) ? mutate(random, line) : line));
      fs.writeFileSync(file, mutateBytes(random, lines.join('\n')));
      const { facts, checkpoint } = read(file);
      return api.store({ facts: facts.take(), checkpoints: [checkpoint] });
    };
  },
};

/** A frame of one empty block, whose header asks for a window of 2 ** (10 + exponent) bytes. */
const emptyFrame = (exponent: number) => Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, exponent << 3, 1, 0, 0]);

const zstd: Target = {
  cases: 60,
  prepare({ folder }) {
    const [original] = fixtures(/\.zst$/);
    const [bytes, file] = [fs.readFileSync(original), path.join(folder, path.basename(original))];
    const sound = read(original).facts.take().requests.length;
    return (random) => {
      const frames = [bytes, emptyFrame(random.pick([0, 10, 20, 31])), bytes];
      const damaged = random.between(0, 3);
      fs.writeFileSync(
        file,
        Buffer.concat(frames.map((each, at) => (at === damaged ? mutateBytes(random, each) : each))),
      );
      const { facts, checkpoint } = read(file);
      assert(damaged === 0 || facts.take().requests.length >= sound, 'the sound frame before the damage was lost');
      return !checkpoint.problem;
    };
  },
};

const lineSplitting: Target = {
  cases: 500,
  prepare: () => (random) => {
    const most = random.between(2, 64);
    const lines = Array.from({ length: random.between(1, 20) }, () => random.hex(40).slice(0, random.between(0, 80)));
    const bytes = Buffer.from(`${lines.join('\n')}\n`);
    const seen: (string | null)[] = [];
    const sink = {
      line: (line: Buffer) => seen.push(line.toString()),
      tooLong: () => seen.push(null),
      tail: () => false,
    };
    const trickle = (into: Buffer, at: number) => bytes.copy(into, 0, at, at + random.between(1, into.length));
    assert.equal([...splitLines(trickle, 0, bytes.length, sink, most)].at(-1), bytes.length);
    assert.deepEqual(
      seen,
      lines.map((line) => (line.length < most ? line : null)),
    );
  },
};

export const SESSION_FILES = {
  'claude-code-files': sessionFiles('claude-code', /^claude-code\/.*\.jsonl(\.record)?$/),
  'codex-files': sessionFiles('codex', /^codex\/.*rollout.*\.jsonl$/),
  'gemini-files': sessionFiles('gemini', /^gemini\/home\/.*\.jsonl$/),
  'damaged-files': damagedFiles,
  zstd,
  'line-splitting': lineSplitting,
};
