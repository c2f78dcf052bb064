import type { ReactNode } from 'react';
import type { Series } from '../../_lib/metrics';
import { Figure } from './figure';
import { EARLIER_COLOR } from './parts';
import { TimePlot } from './plots';

export function TimeChart(series: Series): ReactNode {
  const { label, unit, scale, backdrop } = series;
  const title = `${label} per ${unit}`;
  const legend = backdrop ? [{ label: backdrop, color: EARLIER_COLOR, line: scale === 'rate' || undefined }] : [];
  return (
    <Figure title={title} legend={legend}>
      <TimePlot {...series} title={title} />
    </Figure>
  );
}
