import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ComponentVerdict } from '@/lib/core/answers';
import { pageOf } from '@/lib/core/collections';
import { componentKey } from '@/lib/core/components/names';
import { Link } from '../_components/shell/navigation';
import { Pager } from '../_components/ui/pager';
import { KIND_LABELS } from '../_lib/labels';
import type { Place } from '../_lib/links';
import type { Paging } from '../_lib/params';
import styles from './components.module.css';
import { about, linkToComponent, VerdictBadge } from './parts';

interface Props {
  place: Place;
  flags: ComponentVerdict[];
  paging: Paging;
}

export function FlagList({ place, flags, paging }: Props): ReactNode {
  return (
    <>
      <ul className={styles.flags}>
        {pageOf(flags, paging).map((flag) => (
          <li key={componentKey(flag)}>
            <VerdictBadge {...flag} />
            <div>
              <Link href={linkToComponent(place, flag)}>
                <bdi>{flag.name}</bdi>
              </Link>
              <small>
                {[KIND_LABELS[flag.kind].one, flag.owner && `owner ${flag.owner}`].filter(Boolean).join(' · ')}
              </small>
              <p>{flag.summary}</p>
            </div>
            <span className={styles.saving}>
              {flag.monthlySavingUsd ? `${about(flag.monthlySavingUsd)} a month` : ''}
              <ArrowRight aria-hidden />
            </span>
          </li>
        ))}
      </ul>
      <Pager place={place} paging={paging} total={flags.length} label="Flags" />
    </>
  );
}
