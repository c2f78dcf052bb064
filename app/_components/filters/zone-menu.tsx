'use client';

import { Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { linkHere } from '../../_lib/links';
import { usePlace } from '../shell/navigation';
import { Popover } from '../ui/popover';
import styles from './filters.module.css';
import { SearchList } from './search-list';

// Browsers accept these but list them under former spellings, which a search would miss.
const RENAMED = ['Asia/Ho_Chi_Minh', 'Asia/Kathmandu', 'Asia/Kolkata', 'Asia/Yangon', 'Europe/Kyiv'];

function Zones({ zone }: { zone: string }): ReactNode {
  const place = usePlace();
  const own = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const choices = [...new Set([zone, own, 'UTC', ...[...Intl.supportedValuesOf('timeZone'), ...RENAMED].sort()])].map(
    (tz) => ({
      label: tz,
      href: linkHere(place, { tz }),
      chosen: tz === zone,
      aside: tz === own && 'this browser',
    }),
  );
  return (
    <div className={styles.zones}>
      <SearchList label="Search time zones" choices={choices} />
    </div>
  );
}

export function ZoneMenu({ zone }: { zone: string }): ReactNode {
  const face = (
    <>
      <Globe />
      <span>{zone}</span>
    </>
  );
  return (
    <Popover label={`Time zone: ${zone}`} look="inline" shortcut="z" face={face}>
      <Zones zone={zone} />
    </Popover>
  );
}
