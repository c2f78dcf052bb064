import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { sourceOf, spoolIn } from '@/collectors/runtime/spool';
import { packageFile } from '@/lib/core/package-files';
import { recordsIn } from './json-lines';

/** What Claude Code gave its hooks during the recording of the same name, or its status line. */
export function recordedHooks(name: string) {
  return recordsIn(packageFile('tests', 'fixtures', 'claude-code-hooks', `${name}.jsonl`));
}

/** As a client runs a command from its settings. */
export function runInShell(command: string, input: string | object, env = {}) {
  const { status, stdout, stderr } = spawnSync('sh', ['-c', command], {
    input: typeof input === 'string' ? input : JSON.stringify(input),
    env: { PATH: process.env.PATH, ...env },
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

export const SILENT = { status: 0, stdout: '', stderr: '' };

export function spooledFiles(dataFolder: string) {
  const spool = spoolIn(dataFolder);
  const names = fs.existsSync(spool) ? fs.readdirSync(spool).filter(sourceOf) : [];
  return names.sort().map((name) => path.join(spool, name));
}
