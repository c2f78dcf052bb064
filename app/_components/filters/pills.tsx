import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { DIMENSION_LABELS, keysOf } from '../../_lib/labels';
import { type Changes, linkHere, NO_FILTERS, type Place } from '../../_lib/links';
import { Link } from '../shell/navigation';
import { ButtonLink } from '../ui/button';
import styles from './filters.module.css';

export interface Pill {
  label: string;
  value: string;
  /** What removes it from the URL. */
  removal: Changes;
}

export function filterPills({ params }: Place): Pill[] {
  return keysOf(DIMENSION_LABELS).flatMap((name) => {
    const values = [...new Set(params.getAll(name).filter(Boolean))];
    return values.map((value) => ({
      label: DIMENSION_LABELS[name],
      value,
      removal: { [name]: values.filter((other) => other !== value) },
    }));
  });
}

export function Pills({ place, pills }: { place: Place; pills: Pill[] }): ReactNode {
  if (pills.length === 0) return null;
  const everything: Changes = Object.assign({}, ...pills.map((pill) => pill.removal), NO_FILTERS);
  return (
    <ul className={styles.pills} aria-label="Filters">
      {pills.map(({ label, value, removal }) => (
        <li key={`${label} ${value}`} className={styles.pill}>
          {label}
          <bdi className="truncate" title={value}>
            {value}
          </bdi>
          <Link href={linkHere(place, removal)} aria-label={`Remove filter ${label}: ${value}`}>
            <X />
          </Link>
        </li>
      ))}
      {pills.length > 1 && (
        <li>
          <ButtonLink look="inline" href={linkHere(place, everything)}>
            Clear all
          </ButtonLink>
        </li>
      )}
    </ul>
  );
}
