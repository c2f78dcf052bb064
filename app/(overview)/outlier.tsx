import type { ReactNode } from 'react';
import type { List, Measures, SessionRow } from '@/lib/core/answers';
import { countOf, formatPercent } from '@/lib/core/format';
import { formatSpend } from '@/lib/core/partial-costs';
import { describeSession } from '../_components/report/columns';
import { Link } from '../_components/shell/navigation';
import { Notice } from '../_components/ui/message';
import { linkToSession, type Place } from '../_lib/links';

const LEAST_SHARE = 0.25;
const LEAST_TIMES_THE_OTHERS = 4;

/** Names the one session that explains a costly period, when there is one. */
export function Outlier({
  place,
  sessions,
  totals,
}: {
  place: Place;
  sessions: List<SessionRow>;
  totals: Measures;
}): ReactNode {
  const [top] = sessions.rows;
  if (!top || sessions.total < 2) return null;
  const [share, others] = [top.costUsd / totals.costUsd, (totals.costUsd - top.costUsd) / (sessions.total - 1)];
  if (!(share >= LEAST_SHARE && top.costUsd >= others * LEAST_TIMES_THE_OTHERS)) return null;
  return (
    <Notice>
      One of these {countOf(sessions.total, 'session')} made {formatPercent(share)} of the cost: {formatSpend(top)} in{' '}
      <bdi>{describeSession(top)}</bdi>. <Link href={linkToSession(place, top.session)}>See why it cost so much</Link>
    </Notice>
  );
}
