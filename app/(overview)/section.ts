import { connection } from 'next/server';
import { sharedReader } from '@/lib/core/reader';
import { currentVisit } from '@/lib/core/visit';
import type { SubPage } from '../_components/report/sub-pages';

const PAGES: SubPage[] = [
  ['/', 'Spend'],
  ['/breakdown', 'Breakdown'],
];
export const TEAM_HOME_PAGES: SubPage[] = [...PAGES, ['/team', 'People and teams']];

/** Somebody who meters only themselves has no use for the team's page. */
export async function homePages(): Promise<SubPage[]> {
  await connection();
  const servesTeam = currentVisit().mode === 'team' || (await sharedReader().people()).length > 1;
  return servesTeam ? TEAM_HOME_PAGES : PAGES;
}
