// One agent changes things, another checks them, and again. What was checked is not stored, so names have to tell.
import { groupBy, lastOf } from '@/lib/core/collections';
import { DEDICATED_TOOLS } from '@/lib/core/tools/purposes';
import { countUpTo } from './records';
import { type Loop, type Run, tasksOf } from './runs';

const CHECKS = /review|verif|check|test|qa\b|critic|judge|evaluat|audit|valid|lint|inspect/i;
const GENERATES = /writ|generat|implement|build|coder|develop|produc|fix|draft|author\b/i;
const EDITING_TOOLS = new Set([...DEDICATED_TOOLS.edit, ...DEDICATED_TOOLS.write]);

/** One checker's rounds within one task. Checks that overlap, or that no change lies between, are one round. */
export interface VerifyCycle {
  checker: Run;
  rounds: { first: Loop; endedAt: number }[];
}

const editsOf = ({ calls }: Run): { at: number }[] =>
  calls.filter(({ tool, outcome }) => outcome === 'ok' && EDITING_TOOLS.has(tool ?? ''));

function isChecker(run: Run): boolean {
  return run.parent !== null && CHECKS.test(run.agent) && !GENERATES.test(run.agent) && editsOf(run).length === 0;
}

export function verifyCycles(runs: Run[]): VerifyCycle[] {
  const checkers = runs.filter(isChecker);
  if (checkers.length === 0) return [];
  const tasks = tasksOf(runs);
  // Without prompts, a day's separate reviews could not be told from one task's. A home-made pipeline is one task.
  const generated = runs.flatMap((run) => (run.parent && GENERATES.test(run.agent) ? run.loops.map(lastOf) : []));
  const changes = [...generated, ...(tasks.length > 0 ? runs.flatMap(editsOf) : [])].sort((a, b) => a.at - b.at);

  const checks = checkers.flatMap((run) => run.loops.map((loop) => ({ run, loop })));
  checks.sort((a, b) => a.loop[0].at - b.loop[0].at);
  const alike = groupBy(checks, ({ run, loop }) =>
    [run.parent?.thread, run.agent, countUpTo(tasks, loop[0].at)].join('\0'),
  );
  return [...alike.values()].map((group) => {
    const rounds: VerifyCycle['rounds'] = [];
    for (const { loop } of group) {
      const [round, endedAt] = [rounds.at(-1), lastOf(loop).at];
      if (round && countUpTo(changes, loop[0].at) <= countUpTo(changes, round.endedAt)) {
        round.endedAt = Math.max(round.endedAt, endedAt);
      } else rounds.push({ first: loop, endedAt });
    }
    return { checker: group[0].run, rounds };
  });
}
