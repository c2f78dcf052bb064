// Files that people write, or that other programs write for them.
import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { deflateSync, gunzipSync, gzipSync, inflateSync } from 'node:zlib';
import { shellJobOf } from '@/collectors/confusion/shell';
import { checkedOut } from '@/collectors/harness/git';
import { scanFolder } from '@/collectors/harness/scan';
import { checkBackup } from '@/lib/backups/load';
import { findClients } from '@/lib/connect/clients';
import { Unusable } from '@/lib/connect/document';
import { planConnect, planDisconnect, targetsOf } from '@/lib/connect/plan';
import type { Random } from '@/lib/demo/random';
import { writeFile } from '../../../support/scratch';
import { mutate, mutateBytes, mutateText } from '../mutate';
import { type Target, unlessRefused } from '../target';
import { HARNESS_FILES } from './harness-files';

export function writeHarness(folder: string, random?: Random) {
  for (const [name, text] of Object.entries(HARNESS_FILES)) {
    const damaged = random?.chance(name === 'harnessmeter.yaml' ? 0.6 : 0.25) && name !== '.codex/hooks.json';
    writeFile(path.join(folder, name), damaged ? mutate(random, text) : text);
  }
  return scanFolder(folder, { person: 'tester', machine: 'laptop' }).inventory;
}

const harness: Target = {
  cases: 20,
  prepare:
    ({ folder, api }) =>
    async (random) => {
      const inventory = writeHarness(path.join(folder, 'shop'), random);
      assert(
        inventory.components.some(({ kind, client }) => kind === 'hook' && client === 'codex'),
        'the sound file was lost',
      );
      await api.demand('POST', 'inventories', inventory);
      await api.demand('GET', 'checks');
    },
};

const gitObjects: Target = {
  cases: 100,
  prepare({ folder }) {
    const date = '2026-10-01T00:00:00Z';
    const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date, GIT_CONFIG_NOSYSTEM: '1' };
    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.test', ...args], {
        cwd: folder,
        env,
        stdio: 'ignore',
      });
    git('init', '-b', 'main');
    // The file shrinks, so that the pack holds its last version as a delta.
    for (const lines of [60, 50, 40]) {
      writeFile(path.join(folder, 'harnessmeter.yaml'), HARNESS_FILES['harnessmeter.yaml'] + '# note\n'.repeat(lines));
      git('add', '.');
      git('commit', '-m', 'change');
    }
    git('gc');
    git('commit', '--allow-empty', '-m', 'loose');
    assert.equal(checkedOut(folder, new Set()).uncommitted, false);
    const names = fs.readdirSync(path.join(folder, '.git'), { recursive: true }) as string[];
    const files = names.filter((name) =>
      /^(HEAD|packed-refs|refs\/heads\/main|objects\/\w\w\/.*|.*\.(idx|pack))$/.test(name),
    );
    return (random) => {
      const file = path.join(folder, '.git', random.pick(files.sort()));
      const sound = fs.readFileSync(file);
      const isLoose = /objects\/\w\w\//.test(file);
      const isText = !file.includes('objects');
      fs.chmodSync(file, 0o600);
      fs.writeFileSync(
        file,
        isLoose
          ? deflateSync(mutate(random, `${inflateSync(sound)}`))
          : isText
            ? mutate(random, `${sound}`)
            : mutateBytes(random, sound),
      );
      try {
        return checkedOut(folder, new Set()).uncommitted === false;
      } finally {
        fs.writeFileSync(file, sound);
      }
    };
  },
};

const COMMANDS = [
  'cd "src/a b" && cat -n index.ts 2>/dev/null | head -n 20',
  "sed -n '1,20p' $HOME/notes.md",
  "cat > out.txt <<'EOF'\ntext\nEOF",
  'grep -rn -A3 --include=*.ts "a|b" src',
  "find . -type f -name '*.ts' -o -name x",
  'curl -s https://example.test/a?b=c',
];

const shell: Target = {
  cases: 500,
  prepare: () => (random) => shellJobOf(mutateText(random, random.pick(COMMANDS), 1)) !== null,
};

/** Connects and disconnects, in a home of its own. A file that is refused must be left as it was. */
const clientSettings: Target = {
  cases: 50,
  prepare:
    ({ folder }) =>
    async (random, index) => {
      const home = path.join(folder, `${index}`);
      const target = random.pick(findClients({}, home).flatMap(({ settings, folder }) => targetsOf(settings, folder)));
      const before = mutate(random, HARNESS_FILES[path.relative(home, target.path)]);
      writeFile(target.path, before);
      const runner = { node: 'node', script: path.join(home, 'harnessmeter-hook.cjs') };
      const connection = { runner, serverUrl: 'http://127.0.0.1:4318', running: false, env: {}, statusLine: true };
      const plan = await unlessRefused(
        () => planConnect(target, connection),
        (error) => error instanceof Unusable,
      );
      plan?.apply();
      if (plan) planDisconnect(target).apply();
      assert(before.equals(fs.readFileSync(target.path)), `${target.name} is not as it was`);
      return Boolean(plan);
    },
};

const backups: Target = {
  cases: 15,
  async prepare({ folder, api }) {
    const made = await api.demand('POST', 'backups');
    const [header, ...rest] = gunzipSync(fs.readFileSync(made.file)).toString().trimEnd().split('\n');
    const body = rest
      .slice(0, -1)
      .filter((line, index) => line.startsWith('[') || index % 50 === 0)
      .slice(0, 100);
    const file = path.join(folder, 'backup.gz');
    return async (random) => {
      const lines = body.map((line) => `${random.chance(0.01) ? mutate(random, line) : line}\n`);
      const content = `${random.chance(0.5) ? mutate(random, header) : header}\n${lines.join('')}`;
      // With a right hash, so that the damage is not simply caught by that.
      const text = `${content}${JSON.stringify(['end', createHash('sha256').update(content).digest('hex')])}\n`;
      const zipped = gzipSync(random.chance(0.2) ? mutate(random, text) : text, { level: 1 });
      fs.writeFileSync(file, random.chance(0.2) ? mutateBytes(random, zipped) : zipped);
      return Boolean(await unlessRefused(() => checkBackup(file)));
    };
  },
};

export const USER_FILES = {
  backups,
  'harness-files': harness,
  'git-objects': gitObjects,
  'shell-commands': shell,
  'client-settings': clientSettings,
};
