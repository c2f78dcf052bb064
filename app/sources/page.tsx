import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { Sources, Status } from '@/lib/core/answers';
import { countOf, formatBytes } from '@/lib/core/format';
import { sharedReader } from '@/lib/core/reader';
import { currentVisit } from '@/lib/core/visit';
import { waitingNote } from '@/lib/core/waiting-note';
import { ZoneMenu } from '../_components/filters/zone-menu';
import { type RouteProps, withView } from '../_components/report/guard';
import { Heading } from '../_components/report/heading';
import { countStat } from '../_components/report/headline';
import { Followed, Welcome } from '../_components/report/welcome';
import { Card } from '../_components/ui/card';
import { CsvButton } from '../_components/ui/csv-button';
import { Footnote, Notice } from '../_components/ui/message';
import { type Stat, Stats } from '../_components/ui/stats';
import { formatMoment } from '../_lib/dates';
import { csvLink } from '../_lib/links';
import { readChoice, readPaging } from '../_lib/params';
import type { View } from '../_lib/view';
import { RefusedTable } from './coverage';
import { Machines } from './machines';
import { FileTable, ReasonTable } from './source-tables';

export const metadata: Metadata = { title: 'Sources' };

function statsOf({ totals }: Sources): Stat[] {
  const deleted = totals.deletedFiles > 0 && `${countOf(totals.deletedFiles, 'file')} since deleted, and still counted`;
  return [
    { ...countStat('Files', totals.files), note: deleted },
    { ...countStat('Lines read', totals.lines), note: formatBytes(totals.readBytes) },
    { ...countStat('Lines skipped', totals.skippedLines), note: `of ${countOf(totals.lines, 'line')}` },
    { ...countStat('Files skipped', totals.skippedFiles), note: `of ${countOf(totals.files, 'file')}` },
  ];
}

async function renderSources(view: View, status: Status): Promise<ReactNode> {
  const only = readChoice(view, 'only', ['all', 'skipped']) ?? 'all';
  const paging = readPaging(view, 10);
  const reasonPaging = readPaging(view, 8, 'reasonPage');
  const reader = sharedReader();
  const [sources, coverage] = await Promise.all([reader.sources(only, paging), reader.coverage()]);
  const waiting = waitingNote(await reader.waitingProjects({ ...view.query, filters: {} }));
  const { files, lastReadAt } = sources.totals;
  const scope = lastReadAt && (
    <>
      <span>Last read {formatMoment(lastReadAt, view.query.tz)}</span>
      <ZoneMenu zone={view.query.tz} />
    </>
  );
  const csv = files > 0 && <CsvButton href={csvLink('sources', new URLSearchParams(only === 'all' ? {} : { only }))} />;
  return (
    <>
      <Heading title="Sources" question="What reports, and what is missing?" scope={scope} actions={csv} />
      {waiting && <Notice>{waiting}</Notice>}
      {!view.history && <Welcome status={status} />}
      {files > 0 && <Stats stats={statsOf(sources)} />}
      <Machines view={view} coverage={coverage} />
      <RefusedTable refused={coverage.refused} zone={view.query.tz} />
      {files > 0 && (
        <>
          {view.history && !status.demo && !currentVisit().limited && (
            <Card title="Followed folders">
              <Followed following={status.following} />
            </Card>
          )}
          <ReasonTable view={view} reasons={sources.reasons} paging={reasonPaging} />
          <FileTable view={view} sources={sources} only={only} paging={paging} />
        </>
      )}
      <Footnote>
        Harnessmeter {status.version}, on{' '}
        {status.storage === 'embedded' ? 'its embedded database' : 'a Postgres server'}. It stores names, ids and
        counts: no prompts, replies, code or tool output.
      </Footnote>
    </>
  );
}

export default function SourcesPage(props: RouteProps): Promise<ReactNode> {
  return withView('/sources', props, renderSources);
}
