'use client';

import { Calendar, ChevronDown, ChevronLeft, ChevronRight } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import type { Period } from '@/lib/core/calendar';
import { type Changes, linkHere } from '../../_lib/links';
import { useNavigate, usePlace } from '../shell/navigation';
import { Button } from '../ui/button';
import { Popover } from '../ui/popover';
import { useKeys } from '../ui/use-keys';
import styles from './filters.module.css';
import { type Choice, ChoiceLink } from './search-list';

export type KeyedChoice = Choice & { shortcut: string };

interface RangeProps {
  span: Period;
  /** What choosing the span as a custom range would change in the URL. */
  rangeChanges: Changes;
}

interface Props extends RangeProps {
  label: string;
  presets: KeyedChoice[];
  comparison: KeyedChoice | null;
  earlier: string | null;
  later: string | null;
}

function RangeForm({ span, rangeChanges }: RangeProps): ReactNode {
  const navigate = useNavigate();
  const place = usePlace();
  const [{ from, to }, setRange] = useState(span);
  function apply(event: FormEvent): void {
    event.preventDefault();
    navigate(linkHere(place, { ...rangeChanges, from, to }));
  }
  return (
    <form className={styles.range} onSubmit={apply}>
      <label>
        From
        <input type="date" required value={from} max={to} onChange={(e) => setRange({ from: e.target.value, to })} />
      </label>
      <label>
        To
        <input type="date" required value={to} min={from} onChange={(e) => setRange({ from, to: e.target.value })} />
      </label>
      <Button type="submit">Show these days</Button>
    </form>
  );
}

function Keyed({ shortcut, ...choice }: KeyedChoice): ReactNode {
  return <ChoiceLink {...choice} aside={<kbd>{shortcut}</kbd>} />;
}

export function PeriodMenu({ label, presets, comparison, earlier, later, ...range }: Props): ReactNode {
  const navigate = useNavigate();
  const go = (href: string | null): (() => void) | undefined => (href ? () => navigate(href) : undefined);
  const keyed = comparison ? [...presets, comparison] : presets;
  useKeys({
    ...Object.fromEntries(keyed.map(({ shortcut, href }) => [shortcut, go(href)])),
    ArrowLeft: go(earlier),
    ArrowRight: go(later),
  });
  const face = (
    <>
      <Calendar />
      <span className="truncate">{label}</span>
      <ChevronDown />
    </>
  );
  return (
    <div className={styles.period}>
      <Popover label={`Period: ${label}`} shortcut="c" face={face}>
        <div className={styles.presets}>
          {presets.map((preset) => (
            <Keyed key={preset.label} {...preset} />
          ))}
          <RangeForm {...range} />
          {comparison && <Keyed {...comparison} />}
        </div>
      </Popover>
      <Button aria-label="Earlier period" title="Earlier (←)" disabled={!earlier} onClick={go(earlier)}>
        <ChevronLeft />
      </Button>
      <Button aria-label="Later period" title="Later (→)" disabled={!later} onClick={go(later)}>
        <ChevronRight />
      </Button>
    </div>
  );
}
