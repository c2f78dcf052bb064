import type { Command } from 'commander';
import { runs } from '../runs';

export function addOperationCommands(program: Command): void {
  program
    .command('distribute')
    .description("spread the large tables over a Citus cluster's workers")
    .action(runs(() => import('../commands/distribute'), 'runDistribute'));
}
