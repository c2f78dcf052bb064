import type { Command } from 'commander';
import { formats, withFilters } from '../options';
import { runs } from '../runs';

export function addReviewCommands(program: Command): void {
  const review = program
    .command('review')
    .description('write the weekly cost review')
    .option('--week <week>', 'an ISO week, such as 2026-W52 (default: the last whole week with usage)')
    .option('--tz <zone>', "the zone that the week is cut in (default: the team's)")
    .addOption(formats('markdown', 'html', 'json'));
  withFilters(review).action(runs(() => import('../commands/review'), 'runReview'));
}
