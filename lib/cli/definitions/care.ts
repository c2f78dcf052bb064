import type { Command } from 'commander';
import { runs } from '../runs';

const backups = () => import('../commands/backup');
const removals = () => import('../commands/removal');

export function addCareCommands(program: Command): void {
  program
    .command('backup')
    .description('save everything to a file, whether or not the server runs')
    .argument('<file>')
    .action(runs(backups, 'runBackup'));
  program
    .command('restore')
    .description('fill the embedded database, or a Postgres one, from a backup')
    .argument('<file>')
    .option('--replace', 'even if it holds data, which is first backed up into the data folder')
    .action(runs(backups, 'runRestore'));
  program
    .command('retention')
    .description('show or set how long single requests and tool calls are kept; totals stay for ever')
    .argument('[days]', 'such as 365, or off')
    .option('--yes', 'do it, rather than show what would go')
    .action(runs(removals, 'runRetention'));
  program
    .command('erase')
    .description("remove one person's data and account for good")
    .argument('<person>', "their name in the data, or their account's address")
    .option('--yes', 'do it, rather than show what would go')
    .option('--readmit', 'meter the later work of somebody who was erased')
    .action(runs(removals, 'runErase'));
}
