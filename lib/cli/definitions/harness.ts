import { type Command, Option } from 'commander';
import { LIMITS, SEVERITIES } from '@/lib/core/harness/rules';
import { formats, person } from '../options';
import { runs } from '../runs';

export function addHarnessCommands(program: Command): void {
  const scan = program
    .command('scan')
    .description("list and check a repository's skills, agents, hooks, MCP servers and instruction files")
    .argument('[dir]', 'the repository, or a folder such as ~/.claude (default: the repository that you are in)')
    .addOption(formats('table', 'json'))
    .addOption(
      new Option('--fail-on <severity>', 'exit with 1 if a finding is at least this grave').choices(SEVERITIES),
    )
    .option('--init', 'draft harnessmeter.yaml, or add the components that it lacks')
    .option('--schema', 'print the JSON Schema of harnessmeter.yaml')
    .option('--no-store', 'use no database: store nothing, and leave out the checks that need sessions')
    .addOption(person())
    .action(runs(() => import('../commands/scan'), 'runScan'));
  for (const [name, { about, usual }] of Object.entries(LIMITS)) {
    scan.option(`--${name} <number>`, `${about.replace(/^./, (first) => first.toLowerCase())} (default: ${usual})`);
  }
}
