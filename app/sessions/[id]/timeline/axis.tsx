import type { ReactNode, Ref } from 'react';
import { MINUTE_MS } from '@/lib/core/durations';
import { type DateStyle, formatInstant } from '../../../_lib/dates';
import type { Scale } from './scale';
import { type Frame, pixelOf, positionAt } from './shapes';
import styles from './timeline.module.css';

const TICK_PX = 120;
const SECONDS_BELOW_MS = 15 * MINUTE_MS;

interface Props {
  scale: Scale;
  frame: Frame;
}

function tickStyle({ scale, frame: { span } }: Props, zone: string): DateStyle {
  const [from, to] = span.map((position) => formatInstant(scale.timeAt(position), 'date', zone));
  if (from !== to) return 'dayTime';
  return span[1] - span[0] < SECONDS_BELOW_MS ? 'clock' : 'time';
}

/** Ticks are evenly spaced and say what time it was there, because squeezed pauses leave round times unevenly spread. */
export function Axis({ zone, ref, ...props }: Props & { zone: string; ref: Ref<HTMLDivElement> }): ReactNode {
  const { scale, frame } = props;
  const style = tickStyle(props, zone);
  const count = frame.width > 0 ? Math.max(Math.floor(frame.width / TICK_PX), 1) : 0;
  const first = pixelOf(frame, frame.span[0]);
  const places = Array.from({ length: count }, (_, index) => first + (index * frame.width) / count);
  return (
    <div className={styles.axis}>
      <div ref={ref} data-axis>
        {places.map((left) => (
          <span key={left} style={{ left }}>
            {formatInstant(scale.timeAt(positionAt(frame, left)), style, zone)}
          </span>
        ))}
      </div>
    </div>
  );
}

export function Pauses({ scale, frame }: Props): ReactNode {
  return scale.pauses
    .filter(([from, to]) => to > frame.span[0] && from < frame.span[1])
    .map(([from, to]) => {
      const [left, right] = [Math.max(pixelOf(frame, from), 0), Math.min(pixelOf(frame, to), frame.width)];
      return <i key={from} className={styles.pause} style={{ left, width: right - left }} />;
    });
}
