// Which dedicated tools a thread has. Newer clients say so. With older ones, a tool that answers was there all along.
import { DEDICATED_TOOLS, type Job, jobOf } from '@/lib/core/tools/purposes';
import { remember } from '../fields';
import type { Finding, Watched } from './sequences';

export interface Loaded {
  thread: string;
  tools: string[];
  /** Whether the client listed them. */
  listed: boolean;
  /** Shell calls whose dedicated tool has not shown itself yet. */
  awaiting: [call: string, shell: string, job: Job][];
}

const MOST_THREADS = 8;
const MOST_AWAITING = 16;
/** Claude Code switches its two search tools on and off together, and an agent that may search may read. */
const IMPLIED = new Map([
  ['Grep', ['Glob', 'Read']],
  ['Glob', ['Grep', 'Read']],
  ['Edit', ['Read']],
  ['Write', ['Edit', 'Read']],
]);

function loadedIn(threads: Loaded[], thread: string): Loaded {
  const known = threads.find((own) => own.thread === thread);
  if (known) return known;
  const added: Loaded = { thread, tools: [], listed: false, awaiting: [] };
  remember(threads, added, MOST_THREADS);
  return added;
}

export function noteListed(threads: Loaded[], thread: string, tools: string[]): void {
  Object.assign(loadedIn(threads, thread), { tools, listed: true, awaiting: [] });
}

/** This call, if it is a needless shell command, or earlier ones that it shows to have been. */
export function findShellInstead(
  threads: Loaded[],
  { id, thread, tool, job, replaceable, ending }: Watched,
): Finding[] {
  const provesTool = jobOf(tool) && (ending === 'answered' || ending === 'empty');
  if (!provesTool && !(job && replaceable)) return [];
  const loaded = loadedIn(threads, thread);
  if (job) remember(loaded.awaiting, [id, tool, job], MOST_AWAITING);
  else if (!loaded.listed) loaded.tools = [...new Set([...loaded.tools, tool, ...(IMPLIED.get(tool) ?? [])])];

  const findings: Finding[] = [];
  loaded.awaiting = loaded.awaiting.filter(([call, shell, wanted]) => {
    const dedicated = DEDICATED_TOOLS[wanted].find((name) => loaded.tools.includes(name));
    if (dedicated) findings.push(['shell-instead', { id: call, tool: shell }, dedicated]);
    return !dedicated && !loaded.listed;
  });
  return findings;
}
