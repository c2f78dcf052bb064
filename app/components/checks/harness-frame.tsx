// What the pages about scanned harnesses share. They show the latest scans, so they have no period.
import type { ReactNode } from 'react';
import type { HarnessName } from '@/lib/core/answers';
import { NONE } from '@/lib/core/query';
import { currentVisit } from '@/lib/core/visit';
import { filterPills, Pills } from '../../_components/filters/pills';
import { Heading } from '../../_components/report/heading';
import { SubPages } from '../../_components/report/sub-pages';
import { ButtonLink } from '../../_components/ui/button';
import { CsvButton } from '../../_components/ui/csv-button';
import { Message } from '../../_components/ui/message';
import { formatMoment } from '../../_lib/dates';
import { csvLink, linkHere, NO_FILTERS } from '../../_lib/links';
import type { View } from '../../_lib/view';
import { COMPONENT_PAGES } from '../sub-pages';
import { ProjectMenu } from './project-menu';

const FILTERS = ['project', 'person', 'team'];

export const harnessLabel = ({ project, person }: HarnessName): string =>
  project ?? (person ? `${person}’s own` : 'Your own');

export const harnessLink = (view: View, { project, person }: HarnessName): string =>
  linkHere(view, project === null ? { project: NONE, person } : { project });

interface Props {
  view: View;
  question: string;
  /** The API route of its CSV export, and the page's own parameters that it takes. */
  csv: [route: string, params: readonly string[]];
  /** Null when no scanned harness matches. */
  scannedAt: string | null;
  projects: string[];
  actions?: ReactNode;
  children: ReactNode;
}

function NothingScanned({ view, filtered }: { view: View; filtered: boolean }): ReactNode {
  if (filtered) {
    return (
      <Message
        title="No scanned harness matches these filters"
        actions={<ButtonLink href={linkHere(view, NO_FILTERS)}>Clear the filters</ButtonLink>}
      >
        A project is scanned only on a machine that has its folder.
      </Message>
    );
  }
  return (
    <Message title="No harness has been scanned yet">
      {currentVisit().mode === 'team' && 'An enrolled laptop sends the harness of each project that it collects. '}
      Projects are scanned when their sessions are imported on the machine that has them. To scan one now, run{' '}
      <code>harnessmeter scan</code> in its folder.
    </Message>
  );
}

export function HarnessFrame({
  view,
  question,
  csv: [route, own],
  scannedAt,
  projects,
  actions,
  children,
}: Props): ReactNode {
  const pills = filterPills(view).filter(({ removal }) => FILTERS.some((name) => name in removal));
  const exported = new URLSearchParams([...view.params].filter(([name]) => [...FILTERS, ...own].includes(name)));
  const buttons = scannedAt && (
    <>
      <ProjectMenu projects={projects} />
      {actions}
      <CsvButton href={csvLink(route, exported)} />
    </>
  );
  return (
    <>
      <Heading
        title="Components"
        question={question}
        scope={scannedAt && <span>Last scanned {formatMoment(scannedAt, view.query.tz)}</span>}
        actions={buttons}
      >
        <Pills place={view} pills={pills} />
      </Heading>
      <SubPages place={view} pages={COMPONENT_PAGES} />
      {scannedAt ? children : <NothingScanned view={view} filtered={pills.length > 0} />}
    </>
  );
}
