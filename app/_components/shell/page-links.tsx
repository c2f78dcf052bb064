'use client';

import type { ReactNode } from 'react';
import { linkTo } from '../../_lib/links';
import { Link, usePlace } from './navigation';
import styles from './shell.module.css';

const PAGES = [
  ['/', 'Overview'],
  ['/agents', 'Agents'],
  ['/cache', 'Cache'],
  ['/context', 'Context'],
  ['/tools', 'Tools'],
  ['/components', 'Components'],
  ['/sessions', 'Sessions'],
  ['/review', 'Review'],
  ['/alerts', 'Alerts'],
  ['/bill', 'Bill'],
  ['/sources', 'Sources'],
  ['/settings', 'Settings'],
] as const;
const UNDER_OVERVIEW = ['/breakdown', '/team'];

/** On a phone the links scroll sideways, and the current one may lie beyond the edge. */
function centre(link: HTMLAnchorElement | null): void {
  const strip = link?.parentElement;
  if (link && strip) strip.scrollLeft = link.offsetLeft - (strip.clientWidth - link.clientWidth) / 2;
}

export function PageLinks(): ReactNode {
  const place = usePlace();
  const section = UNDER_OVERVIEW.includes(place.path) ? '/' : `/${place.path.split('/')[1] ?? ''}`;
  return (
    <nav className={styles.pages} aria-label="Pages">
      {PAGES.map(([path, title]) => (
        <Link key={path} href={linkTo(place, path)} {...(path === section && { 'aria-current': 'page', ref: centre })}>
          {title}
        </Link>
      ))}
    </nav>
  );
}
