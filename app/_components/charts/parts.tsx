import type { ReactNode } from 'react';
import styles from './charts.module.css';

export const COLOR = 'var(--accent-fill)';
export const EARLIER_COLOR = 'var(--earlier)';
export const COMPACTION_COLOR = 'var(--series-3)';
export const CEILING_COLOR = 'var(--series-rest)';
const TICK = { fill: 'var(--muted)', fontSize: 12 };
export const X_AXIS = { tick: TICK, tickLine: false, stroke: 'var(--line-strong)', tickMargin: 6, minTickGap: 36 };
export const Y_AXIS = { tick: TICK, tickLine: false, axisLine: false, width: 52, interval: 0 };
export const GRID = { vertical: false, stroke: 'var(--line)' };
export const MARGIN = { top: 10, right: 8, bottom: 0, left: 0 };
export const CHART_SIZE = { width: '100%', height: '100%' };

export function Tip({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={styles.tip} role="status">
      {children}
    </div>
  );
}

export function TipRow({ title, text, note }: { title: string; text: string; note?: string }): ReactNode {
  return (
    <div className={styles.tipRow}>
      <span>{title}</span>
      <strong>{text}</strong>
      {note && <small>{note}</small>}
    </div>
  );
}

export interface LegendItem {
  label: string;
  color: string;
  line?: boolean;
  detail?: string;
}

export function Legend({ items }: { items: LegendItem[] }): ReactNode {
  return (
    <ul className={styles.legend}>
      {items.map(({ label, color, line, detail }) => (
        <li key={label}>
          <i style={{ background: color }} data-line={line} />
          <bdi className="truncate">{label}</bdi>
          {detail && <b>{detail}</b>}
        </li>
      ))}
    </ul>
  );
}
