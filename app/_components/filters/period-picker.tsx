import type { ReactNode } from 'react';
import { formatPeriod } from '../../_lib/dates';
import { keysOf } from '../../_lib/labels';
import { linkHere } from '../../_lib/links';
import { PRESETS, periodChanges, stepPeriod } from '../../_lib/periods';
import type { View } from '../../_lib/view';
import { PeriodMenu } from './period-menu';

/** Works out the menu's links on the server, where the calendar is. */
export function PeriodPicker({ view }: { view: View }): ReactNode {
  const { span, preset, previous, history } = view;
  const bounded = Boolean(view.query.from && view.query.to);
  const step = (by: -1 | 1): string => linkHere(view, periodChanges(stepPeriod(span, by, preset)));
  const comparison = {
    label: 'Compare with previous period',
    shortcut: 'x',
    href: linkHere(view, { compare: previous ? 'off' : null }),
    chosen: previous !== null,
  };
  return (
    <PeriodMenu
      label={preset ? PRESETS[preset].label : formatPeriod(span)}
      span={span}
      rangeChanges={periodChanges(span)}
      presets={keysOf(PRESETS).map((name) => ({
        label: PRESETS[name].label,
        shortcut: PRESETS[name].key,
        href: linkHere(view, periodChanges(name)),
        chosen: name === preset,
      }))}
      comparison={view.comparable ? comparison : null}
      earlier={bounded && history && history.from < span.from ? step(-1) : null}
      later={bounded && span.to < view.today ? step(1) : null}
    />
  );
}
