import type { SessionDetail, Team } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import { countOf, formatMoney } from '@/lib/core/format';
import type { TreeRow } from '@/lib/core/sessions/tree';
import { costStat, countStat, hitRateStat } from '../../_components/report/headline';
import type { Stat } from '../../_components/ui/stats';
import { orUnknown } from '../../_lib/measures';

const ROUNDING_USD = 0.00005;

function describeGap({ listCostUsd, costUsd }: SessionDetail, reportedUsd: number): string {
  if (listCostUsd === null) return 'not comparable: a model has no list price';
  const gap = reportedUsd - listCostUsd;
  const basis = listCostUsd === costUsd ? '' : ' at list prices';
  if (Math.abs(gap) < ROUNDING_USD) return `the same as ours${basis}`;
  return gap > 0 ? `${formatMoney(gap)} more${basis}, not itemised` : `${formatMoney(-gap)} less than ours${basis}`;
}

function teamStat({ size, depth, messages }: Team): Stat {
  const note = `at once, ${countOf(depth, 'level')} deep`;
  return { ...countStat('Team', size), note: messages > 0 ? `${note}, ${countOf(messages, 'message')}` : note };
}

export function sessionStats(session: SessionDetail, threads: TreeRow[]): Stat[] {
  const { reportedCostUsd: reported, team, permissionPrompts } = session;
  const tasks = session.tasks > 0 ? `, for ${countOf(session.tasks, 'task')}` : '';
  const asked = permissionPrompts > 0 ? `, ${countOf(permissionPrompts, 'permission prompt')}` : '';
  const apiErrors = sumOf(threads, (thread) => thread.apiErrors);
  return [
    costStat(session),
    {
      label: 'Client’s own total',
      value: orUnknown(reported, formatMoney),
      note: reported === null ? 'the client recorded none' : describeGap(session, reported),
      method:
        'The total that the client last recorded, at its own rates. It also covers requests that no file itemises, and a fork’s includes its parent’s. It is never added to any other figure.',
    },
    { ...countStat('Requests', session.requests), note: `by ${countOf(threads.length, 'agent')}${tasks}` },
    ...(team ? [teamStat(team)] : []),
    hitRateStat(session),
    { ...countStat('API errors', apiErrors), note: `and ${countOf(session.compactions, 'compaction')}${asked}` },
  ];
}
