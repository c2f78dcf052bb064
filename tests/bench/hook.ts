import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { spoolIn } from '@/collectors/runtime/spool';
import { installScript } from '@/lib/hook/install';
import { collectorFolderIn, enrolmentIn, pulseIn } from '@/lib/installation/collector-places';
import { recordedHooks, spooledFiles } from '../support/hooks';
import { median, type Section, table } from './section';

const RUNS = 61;
const TARGET = 1.5;

function milliseconds(args: string[], input: string): number {
  const start = performance.now();
  const { status } = spawnSync(process.execPath, args, { input, env: {} });
  if (status !== 0) throw new Error(`node ${args.join(' ')} ended with ${status}`);
  return performance.now() - start;
}

/** The installed hook's whole process, from spawn to exit, against Node doing nothing. */
export async function benchHook(): Promise<Section> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'harnessmeter-bench-'));
  try {
    const hook = [installScript(folder), 'claude-code'];
    // As with a collector running, and a local server's spool to fill as well.
    const enrolled = path.join(folder, 'enrolled');
    const collector = collectorFolderIn(enrolled);
    for (const made of [collector, spoolIn(enrolled)]) fs.mkdirSync(made, { recursive: true });
    fs.writeFileSync(enrolmentIn(collector), '{}');
    const batch = recordedHooks('basic').find((payload) => payload.hook_event_name === 'PostToolBatch');
    const large = { ...batch, tool_calls: [{ ...batch.tool_calls[0], tool_response: 'a line\n'.repeat(2 ** 17) }] };
    const [status] = recordedHooks('status-line');
    const cases = [
      { title: 'node -e 0', args: ['-e', '0'], input: () => undefined },
      { title: 'Hook, a recorded batch of tool calls', args: hook, input: () => batch },
      { title: 'Hook, 1 MB of tool output', args: hook, input: () => large },
      {
        title: 'Hook, on an enrolled laptop',
        args: [installScript(enrolled), 'claude-code'],
        input() {
          fs.writeFileSync(pulseIn(collector), '');
          return batch;
        },
      },
      {
        title: 'Status line, a new reading',
        args: [...hook, '--status-line'],
        input: (run: number) => ({ ...status, cost: { total_cost_usd: run } }),
      },
    ];
    const runs = Array.from({ length: RUNS }, (_, run) =>
      cases.map(({ args, input }) => milliseconds(args, JSON.stringify(input(run)) ?? '')),
    );
    // The hook hides its failures, and a failing one would be quick.
    if ([folder, collector].flatMap(spooledFiles).length !== RUNS * (cases.length - 1))
      throw new Error('the hook lost events');

    const medians = cases.map((_, index) => median(runs.map((run) => run[index])));
    const rows = medians.map((ms, index) => [cases[index].title, ms.toFixed(1), (ms / medians[0]).toFixed(2)]);
    const worst = Math.max(...medians) / medians[0];
    return {
      text: `Medians of ${RUNS} interleaved runs.\n\n${table(['Process', 'Milliseconds', '× `node -e 0`'], rows)}`,
      targets: [
        {
          work: 'The hook process',
          target: `At most ${TARGET} × \`node -e 0\``,
          measured: `${worst.toFixed(2)} × at worst`,
          met: worst <= TARGET,
        },
      ],
    };
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
