import type { Command } from 'commander';
import { DIMENSIONS } from '@/lib/core/dimensions';
import { formats, withQuery } from '../options';
import { runs } from '../runs';

export function addReportCommand(program: Command): void {
  withQuery(program.command('report'))
    .description('print usage and cost')
    .option('--by <dimensions>', `comma-separated, from ${DIMENSIONS.join(', ')} (a table's default: day)`)
    .addOption(formats('table', 'json', 'csv'))
    .action(runs(() => import('../commands/report'), 'runReport'));
}
