import type { ReactNode } from 'react';
import type { Occupancy, ThreadRow } from '@/lib/core/answers';
import { ceilingOf, describeOccupancy } from '@/lib/core/context/size';
import { MINUTE_MS } from '@/lib/core/durations';
import { formatCompact } from '@/lib/core/format';
import { type DateStyle, formatInstant } from '../../_lib/dates';
import { linkWithin, type Place } from '../../_lib/links';
import { compactionPositions } from '../../_lib/occupancy';
import { OccupancyChart } from '../charts/occupancy-chart';
import { Sparkline } from '../charts/sparkline';
import { Card, Nothing } from '../ui/card';
import { Hint } from '../ui/hint';
import type { Column } from '../ui/table';

const ANCHOR = 'occupancy';
const SHORT_THREAD_MS = 15 * MINUTE_MS;

export function linkToThread(place: Place, thread: string): string {
  return `${linkWithin(place, { thread })}#${ANCHOR}`;
}

export function sparklineColumn(occupancies: Occupancy[]): Column<ThreadRow> {
  return {
    title: 'Context',
    holds: 'graphic',
    cell: (row) => <Sparkline occupancy={occupancies.find(({ thread }) => thread === row.thread)} />,
  };
}

function tickStyle({ points }: Occupancy, zone: string): DateStyle {
  const times = points.map(({ at }) => Date.parse(at));
  const [first, last] = [Math.min(...times), Math.max(...times)];
  if (formatInstant(first, 'date', zone) !== formatInstant(last, 'date', zone)) return 'dayTime';
  return last - first < SHORT_THREAD_MS ? 'clock' : 'time';
}

interface Props {
  title: string;
  thread: ThreadRow;
  occupancies: Occupancy[];
  zone: string;
  actions?: ReactNode;
}

export function ThreadOccupancy({ title, thread, occupancies, zone, actions }: Props): ReactNode {
  const occupancy = occupancies.find((candidate) => candidate.thread === thread.thread);
  if (!occupancy?.points.length) {
    return (
      <Card id={ANCHOR} title={title}>
        <Nothing>This thread has no ordinary turns, so its context is unknown.</Nothing>
      </Card>
    );
  }
  const ceiling = ceilingOf(thread);
  const peak = Math.max(...occupancy.points.map((point) => point.tokens));
  const style = tickStyle(occupancy, zone);
  const turns = occupancy.points.map(({ at, tokens }) => ({
    tokens,
    tick: formatInstant(at, style, zone),
    title: formatInstant(at, 'second', zone),
  }));
  const note = (
    <>
      Peak of {formatCompact(peak)} tokens, {describeOccupancy(peak, ceiling)}
      <Hint about="Context">
        A turn’s context is its whole prompt: uncached, read and written tokens. Percentages are of the window that the
        client reported or, without one, of the most that the model accepts; a client may compact well below that. The
        chart covers the thread’s whole life, with turns evenly spaced and long threads thinned to their peaks.
      </Hint>
    </>
  );
  return (
    <Card id={ANCHOR} title={title} note={note} actions={actions}>
      <OccupancyChart turns={turns} compactions={compactionPositions(occupancy)} ceiling={ceiling} />
    </Card>
  );
}
