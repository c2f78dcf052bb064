import type { ImportResult } from '@/collectors/runtime/import-files';
import { groupBy, sumOf } from '@/lib/core/collections';
import { countOf, formatBytes } from '@/lib/core/format';

const MOST_REASONS = 8;

/** What was read, then one line per reason for skipping. */
export function importSummary(result: ImportResult): string[] {
  const { checkpoints, newBytes } = result;
  const upToDate = result.upToDate.length;
  const present = checkpoints.filter(({ deleted, problem }) => !deleted || problem);
  const read = present.filter(({ client, problem }) => client && !problem);
  const headline =
    read.length === 0
      ? `Nothing new: ${countOf(upToDate, 'file')} already imported.`
      : `Imported ${formatBytes(newBytes)} from ${countOf(read.length, 'file')}${upToDate > 0 ? `; ${upToDate} more had not changed` : ''}.`;

  const skips = present.flatMap(({ path, problem, skipped }) =>
    problem
      ? [{ path, reason: problem, noun: 'file', count: 1 }]
      : Object.entries(skipped).map(([reason, count]) => ({ path, reason, noun: 'line', count })),
  );
  const reasons = [...groupBy(skips, ({ reason }) => reason)].map(([reason, group]) => {
    const where = `${group[0].path}${group.length > 1 ? ` and ${group.length - 1} more` : ''}`;
    return `Skipped ${countOf(
      sumOf(group, ({ count }) => count),
      group[0].noun,
    )}: ${reason} (${where})`;
  });
  const rest = reasons.length > MOST_REASONS ? ['The Sources page lists the other reasons.'] : [];
  return [headline, ...reasons.slice(0, MOST_REASONS), ...rest];
}
