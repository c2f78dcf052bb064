import type { Command } from 'commander';
import { formats, withQuery } from '../options';
import { runs } from '../runs';

export function addSavingsCommands(program: Command): void {
  withQuery(program.command('savings'))
    .description('list the actions that would save most, in dollars a month')
    .addOption(formats('table', 'json', 'csv'))
    .action(runs(() => import('../commands/savings'), 'showSavings'));
}
