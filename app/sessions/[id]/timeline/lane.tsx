import { memo, type ReactNode } from 'react';
import type { MarkKind } from '@/lib/core/answers';
import { formatSpend } from '@/lib/core/partial-costs';
import { type Column, contextPaths, costPath, type Frame, lifePath, MARKS, markPaths, type PlacedLane } from './shapes';
import styles from './timeline.module.css';

const DEEPEST_INDENT = 4;

export function MarkIcon({ kind }: { kind: MarkKind }): ReactNode {
  return (
    <svg className={styles.icon} viewBox="-6 -6 12 12" aria-hidden="true">
      <path data-mark={kind} d={`M0 0${MARKS[kind].shape}`} />
    </svg>
  );
}

interface Props {
  lane: PlacedLane;
  top: number;
  height: number;
  frame: Frame;
  columns: Column[];
  /** What the tallest bar and the highest context stand for, in every lane alike. */
  most: { costUsd: number; tokens: number };
  current: boolean;
}

export const Lane = memo(function Lane({ lane, top, height, frame, columns, most, current }: Props): ReactNode {
  const { line, area } = contextPaths(columns, most.tokens, height);
  return (
    <div className={styles.lane} style={{ top, height }} data-lane={lane.thread} data-current={current || undefined}>
      <div className={styles.label} style={{ paddingLeft: 6 + Math.min(lane.depth, DEEPEST_INDENT) * 8 }}>
        <bdi className="truncate" title={lane.agent}>
          {lane.agent}
        </bdi>
        <span>{formatSpend(lane)}</span>
      </div>
      <svg width={frame.width} height={height} aria-hidden="true">
        <path className={styles.life} d={lifePath(lane, frame, height)} />
        <path className={styles.area} d={area} />
        <path className={styles.outline} d={line} />
        <path className={styles.bars} d={costPath(columns, most.costUsd, height)} />
        {markPaths(lane, frame).map(([kind, path]) => (
          <path key={kind} data-mark={kind} d={path} />
        ))}
      </svg>
    </div>
  );
});
