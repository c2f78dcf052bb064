import { type Command, Option } from 'commander';
import { MISS_CAUSES } from '@/lib/core/cache/causes';
import { addViews, byOption, limitOption } from '../route-views';

export function addCacheCommands(program: Command): void {
  const cause = new Option('--cause <cause>', 'only this cause').choices(MISS_CAUSES);
  addViews(
    program.command('cache').description('what cache misses cost, why, and which lifetime is cheaper'),
    async () => (await import('../commands/cache')).CACHE_VIEWS,
    {
      causes: ['the extra cost of misses, by cause', byOption()],
      reuse: ['reads against the prefix that could have been reused', byOption('agent'), limitOption()],
      misses: ['the costliest requests that missed', cause, limitOption()],
      lifetime: ['real pauses replayed with a 5-minute and a 1-hour cache', byOption()],
    },
  );
}
