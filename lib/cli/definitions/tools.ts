import type { Command } from 'commander';
import { formats, withQuery } from '../options';
import { runs } from '../runs';

const VIEWS = [
  ['outcomes', 'calls and their outcomes, per tool', 'showOutcomes'],
  ['confusion', 'signs that the model chose the wrong tool', 'showConfusion'],
  ['overlaps', 'tools with overlapping names or descriptions', 'showOverlaps'],
] as const;

export function addToolsCommands(program: Command): void {
  const tools = program.command('tools').description('show tool outcomes, confusion and overlaps');
  for (const [name, description, show] of VIEWS) {
    withQuery(tools.command(name, { isDefault: name === 'outcomes' }))
      .description(description)
      .addOption(formats('table', 'json', 'csv'))
      .action(runs(() => import('../commands/tools'), show));
  }
}
