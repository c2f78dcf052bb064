import type { ReactNode } from 'react';
import type { Occupancy } from '@/lib/core/answers';
import { compactionPositions, thin } from '../../_lib/occupancy';
import styles from './charts.module.css';

const WIDTH = 150;
const HEIGHT = 26;

/** Plain SVG from the server: a chart component per table row would make the page slow. */
export function Sparkline({ occupancy }: { occupancy: Occupancy | undefined }): ReactNode {
  if (!occupancy || occupancy.points.length === 0) return null;
  const tokens = occupancy.points.map((point) => point.tokens);
  const values = thin(tokens.length === 1 ? [...tokens, ...tokens] : tokens, WIDTH / 2);
  const peak = Math.max(...values, 1);
  const x = (index: number, count: number): string => ((index / Math.max(count - 1, 1)) * WIDTH).toFixed(1);
  const line = values.map(
    (value, i) => `${x(i, values.length)},${(HEIGHT - (value / peak) * (HEIGHT - 2)).toFixed(1)}`,
  );
  const marks = compactionPositions(occupancy).map((at) => `M${x(at, tokens.length)},0V${HEIGHT}`);
  return (
    <svg className={styles.sparkline} width={WIDTH} height={HEIGHT} role="img" aria-label="Context, turn by turn">
      <polygon points={`0,${HEIGHT} ${line.join(' ')} ${WIDTH},${HEIGHT}`} />
      <polyline points={line.join(' ')} />
      {marks.length > 0 && <path d={marks.join('')} />}
    </svg>
  );
}
