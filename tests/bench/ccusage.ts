import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Ledger } from '@/lib/demo/generate';
import { differences } from './totals';

const VERSION = '20.0.24';
export const CCUSAGE = `ccusage ${VERSION}`;

/** Installs the peer beside the project's packages, not among them, and returns its entry point. */
export function installCcusage(): string {
  const cache = resolve('node_modules', '.cache', `ccusage-${VERSION}`);
  const home = join(cache, 'node_modules', 'ccusage');
  if (!existsSync(home)) {
    mkdirSync(cache, { recursive: true });
    const command = `npm install --prefix . --no-audit --no-fund --ignore-scripts ccusage@${VERSION}`;
    execSync(command, { cwd: cache, stdio: ['ignore', 2, 2] });
  }
  return join(home, JSON.parse(readFileSync(join(home, 'package.json'), 'utf8')).bin.ccusage);
}

/** Equal totals also show that ccusage read every home. */
export function compareCcusage(output: string, { totals, recordOnly }: Ledger): string {
  const theirs = JSON.parse(output).totals;
  const measures = ['inputTokens', 'cacheReadTokens', 'cacheWriteTokens', 'outputTokens'] as const;
  const readable = Object.fromEntries(measures.map((measure) => [measure, totals[measure] - recordOnly[measure]]));
  const wrong = differences({ ...theirs, cacheWriteTokens: theirs.cacheCreationTokens }, readable);
  const unread = `the ${recordOnly.requests} compaction requests in calls.jsonl.record, which it does not read`;
  if (wrong.length === 0) return `${CCUSAGE}'s four token totals equal the ledger's, apart from ${unread}.`;
  return `${CCUSAGE}'s totals differ from the ledger's, even apart from ${unread}: ${wrong.join('; ')}.`;
}
