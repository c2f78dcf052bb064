import { Maximize2, ZoomIn, ZoomOut } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import type { MarkKind, Timeline } from '@/lib/core/answers';
import { maxOf } from '@/lib/core/collections';
import { countOf } from '@/lib/core/format';
import { useNavigate, usePlace } from '../../../_components/shell/navigation';
import { Button } from '../../../_components/ui/button';
import { formatInstant } from '../../../_lib/dates';
import { TIMELINE_ANCHOR } from '../../moment-link';
import { linkToContext } from '../context-link';
import { Axis, Pauses } from './axis';
import { Lane } from './lane';
import { Key, Readout } from './readout';
import { around, scaleOf, zoom } from './scale';
import { columnsOf, pixelOf, placeLane, positionAt } from './shapes';
import styles from './timeline.module.css';
import { type Cursor, moveByKey, useCursor } from './use-cursor';
import { useGestures } from './use-gestures';
import { useView } from './use-view';

const AXIS_PX = 24;
/** Half a lane shows at the bottom, as a sign that there are more. */
const MOST_ROWS_PX = 460;
const LANE_PX = { least: 40, most: 170 };
const SPARE_ROWS = 4;
const MARK_REACH_PX = 5;

/** The lane, and the moment or stretch, that the page's address names. */
interface Address {
  thread: string | null;
  at: number | null;
  until: number | null;
}

export type ChartProps = Address & { zone: string };

export function Chart({ timeline, zone, thread, at, until }: ChartProps & { timeline: Timeline }): ReactNode {
  const [place, navigate] = [usePlace(), useNavigate()];
  const [scroller, axis] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [width, setWidth] = useState(0);
  const [firstRow, setFirstRow] = useState(0);

  const start = Date.parse(timeline.startedAt);
  const scale = useMemo(() => scaleOf(timeline), [timeline]);
  const lanes = useMemo(() => timeline.lanes.map((lane) => placeLane(lane, start, scale)), [timeline, start, scale]);
  const counts = useMemo(() => {
    const found = new Map<MarkKind, number>();
    for (const { kind } of lanes.flatMap(({ marks }) => marks)) found.set(kind, (found.get(kind) ?? 0) + 1);
    return found;
  }, [lanes]);
  const { span, zoomed, reframe } = useView(scale);
  const [cursor, moves] = useCursor(lanes);
  const frame = useMemo(() => ({ span, width }), [span, width]);
  const { columns, most } = useMemo(() => {
    const all = lanes.map((lane) => columnsOf(lane, frame));
    const costUsd = maxOf(all, (own) => maxOf(own, (column) => column.costUsd));
    return { columns: all, most: { costUsd, tokens: maxOf(lanes, (lane) => lane.peakTokens) } };
  }, [lanes, frame]);
  const height = Math.round(Math.min(Math.max(MOST_ROWS_PX / 1.5 / lanes.length, LANE_PX.least), LANE_PX.most));

  function reveal(target: Cursor | null): void {
    const element = scroller.current;
    if (!target || !element) return;
    const [top, { position }] = [target.row * height, target.stop];
    element.scrollTop = Math.min(Math.max(element.scrollTop, top + height + AXIS_PX - element.clientHeight), top);
    reframe(([from, to]) => {
      const half = (to - from) / 2;
      return position < from || position > to ? [position - half, position + half] : [from, to];
    });
  }
  function zoomBy(factor: number): void {
    const position = cursor?.stop.position ?? Number.NaN;
    reframe(([from, to]) => zoom([from, to], factor, position >= from && position <= to ? position : (from + to) / 2));
  }
  const showAll = (): void => reframe(() => [0, scale.length]);

  const followAddress = useEffectEvent(({ thread, at, until }: Address): void => {
    // The browser went to the anchor before there were lanes to make room for.
    if (location.hash === `#${TIMELINE_ANCHOR}`) document.getElementById(TIMELINE_ANCHOR)?.scrollIntoView();
    if (thread === null && at === null) return;
    const [from = 0, to = from] = [at, until ?? at].map((time) => (time === null ? 0 : scale.positionOf(time)));
    if (at !== null) reframe(() => around([from, to], scale.length));
    const row = Math.max(
      lanes.findIndex((lane) => lane.thread === thread),
      0,
    );
    scroller.current?.scrollTo(0, (row - SPARE_ROWS) * height);
    reveal(moves.toPosition(row, from));
  });
  useEffect(() => followAddress({ thread, at, until }), [thread, at, until]);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (axis.current) observer.observe(axis.current);
    return () => observer.disconnect();
  }, [axis]);

  function onPoint(x: number, clientY: number): void {
    const y = clientY - (axis.current?.getBoundingClientRect().bottom ?? 0);
    if (y < 0) return;
    const position = positionAt(frame, Math.max(x, 0));
    const reach = positionAt(frame, MARK_REACH_PX) - positionAt(frame, 0);
    moves.toPosition(Math.floor((y + (scroller.current?.scrollTop ?? 0)) / height), position, reach);
  }
  const gestures = useGestures({ scroller, axis, width, reframe, onPoint });

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    const moved = moveByKey(key, shiftKey, cursor, moves);
    if (moved !== undefined) reveal(moved);
    else if (key === '+' || key === '=' || key === '-') zoomBy(key === '-' ? 0.5 : 2);
    else if (key === '0') showAll();
    else if (key === 'Enter' && cursor) navigate(linkToContext(place, cursor.lane.thread));
    else return;
    event.preventDefault();
  }

  const from = Math.max(firstRow - SPARE_ROWS, 0);
  const shown = width > 0 ? lanes.slice(from, firstRow + Math.ceil(MOST_ROWS_PX / height) + SPARE_ROWS) : [];
  return (
    <>
      <div className={styles.bar}>
        <Key counts={counts} most={most} paused={scale.pauses.length > 0} />
        <div className={styles.zoom}>
          <Button aria-label="Zoom in" title="Zoom in (+)" onClick={() => zoomBy(2)}>
            <ZoomIn />
          </Button>
          <Button aria-label="Zoom out" title="Zoom out (−)" disabled={!zoomed} onClick={() => zoomBy(0.5)}>
            <ZoomOut />
          </Button>
          <Button aria-label="Show the whole session" title="Show all (0)" disabled={!zoomed} onClick={showAll}>
            <Maximize2 />
          </Button>
        </div>
      </div>
      <div
        ref={scroller}
        className={styles.scroller}
        style={{ maxHeight: MOST_ROWS_PX + AXIS_PX }}
        role="application"
        aria-label={`Timeline of ${countOf(lanes.length, 'agent')}. Arrow keys move, with Shift from mark to mark. Plus and minus zoom.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keyboard, as its label says.
        tabIndex={0}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) => setFirstRow(Math.floor(currentTarget.scrollTop / height))}
      >
        <Axis ref={axis} scale={scale} frame={frame} zone={zone} />
        <div className={styles.rows} style={{ height: lanes.length * height }} {...gestures}>
          {shown.map((lane, index) => (
            <Lane
              key={lane.thread}
              {...{ lane, height, frame, most }}
              top={(from + index) * height}
              columns={columns[from + index] ?? []}
              current={lanes.length > 1 && lane === cursor?.lane}
            />
          ))}
          <div className={styles.overlay}>
            <Pauses scale={scale} frame={frame} />
            {cursor && <i className={styles.cursor} style={{ left: pixelOf(frame, cursor.stop.position) }} />}
          </div>
        </div>
      </div>
      <Readout at={cursor && { ...cursor, time: formatInstant(start + cursor.stop.offsetMs, 'second', zone) }} />
    </>
  );
}
