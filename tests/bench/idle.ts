// What a server costs while it follows many files and nothing happens.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { jsonLines, reply } from '../support/transcripts';
import { until } from '../support/until';
import { type Bench, type Engine, withSite } from './bench';
import { cpuOf, memoryOf } from './processes';
import { type Section, table } from './section';

const FILES = 20_000;
/** A session's own file, and its subagents' in a folder. */
const FILES_PER_SESSION = 5;
const PROJECTS = 40;
/** For the work that follows an import to end. */
const SETTLE_MS = 15_000;
/** One whole round of looking over the files, which is the largest cost. */
const MEASURED_MS = 300_000;

function writeFiles(root: string): void {
  for (let file = 0; file < FILES; file += 1) {
    const [number, agent] = [Math.floor(file / FILES_PER_SESSION), file % FILES_PER_SESSION];
    const [sessionId, agentId] = [`session-${number}`, agent ? `a${file}` : undefined];
    const folder = join(root, `project-${number % PROJECTS}`, ...(agentId ? [sessionId, 'subagents'] : []));
    mkdirSync(folder, { recursive: true });
    const lines = jsonLines([{ ...reply(`r${file}`), sessionId, agentId }]);
    writeFileSync(join(folder, `${agentId ? `agent-${agentId}` : sessionId}.jsonl`), lines);
  }
}

function measureEngine(bench: Bench, engine: Engine): Promise<{ percent: number; bytes: number }> {
  return withSite(bench, engine, async (site) => {
    writeFiles(site.followed);
    await site.run('import');
    const watch = async () => {
      await site.derive();
      await sleep(SETTLE_MS);
      const before = cpuOf(site.serverPid).own;
      await sleep(MEASURED_MS);
      const seconds = cpuOf(site.serverPid).own - before;
      const bytes = memoryOf(site.serverPid).now;
      // A server that had stopped following would be idle too.
      writeFileSync(join(site.followed, 'project-0', 'late.jsonl'), jsonLines([reply('late')]));
      const requests = async () => JSON.parse((await site.get('/api/v1/usage')).output).totals.requests;
      await until('a new file', async () => (await requests()) === FILES + 1);
      return { percent: (100 * seconds) / (MEASURED_MS / 1000), bytes };
    };
    return site.serving(watch, [], 'follow');
  });
}

export async function benchIdle(bench: Bench): Promise<Section> {
  // Side by side, since they are idle and only their own CPU time counts.
  const results = await Promise.all(
    bench.engines.map(async (engine) => ({ ...engine, ...(await measureEngine(bench, engine)) })),
  );
  const rows = results.map(({ name, percent, bytes }) => [name, percent.toFixed(2), (bytes / 1e6).toFixed(0)]);
  const files = FILES.toLocaleString('en-US');
  return {
    text: `Over ${MEASURED_MS / 1000} s, following ${files} files.\n\n${table(['Database', '% of a core', 'Resident MB'], rows)}`,
    targets: results.map(({ name, percent }) => ({
      work: `Idle \`serve\` following ${files} files, ${name}`,
      target: 'Under 1% of a core',
      measured: `${percent.toFixed(2)}%`,
      met: percent < 1,
    })),
  };
}
