import type { ReactNode } from 'react';
import { currentVisit } from '@/lib/core/visit';
import { Heading } from '../_components/report/heading';
import { type SubPage, SubPages } from '../_components/report/sub-pages';
import type { Place } from '../_lib/links';

const PAGES: SubPage[] = [
  ['/settings', 'Prices'],
  ['/settings/data', 'Data'],
];
const TEAM_PAGES: SubPage[] = [
  ['/settings/account', 'Account and keys'],
  ['/settings/people', 'People'],
  ['/settings/conflicts', 'Conflicts'],
  ['/settings/audit', 'Audit log'],
];

export function SettingsHeading({
  place,
  question,
  actions,
}: {
  place: Place;
  question: string;
  actions?: ReactNode;
}): ReactNode {
  // A link can lead to one of the team's pages on any server, and then it needs its tab.
  const teamPages = TEAM_PAGES.filter(([path]) => currentVisit().mode === 'team' || path === place.path);
  return (
    <>
      <Heading title="Settings" question={question} actions={actions} />
      <SubPages place={place} pages={[...PAGES, ...teamPages]} />
    </>
  );
}
