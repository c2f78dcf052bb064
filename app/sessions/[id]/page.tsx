import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { SessionDetail } from '@/lib/core/answers';
import { pageOf } from '@/lib/core/collections';
import { MINUTE_MS } from '@/lib/core/durations';
import { UserError } from '@/lib/core/errors';
import { formatDuration, shortId } from '@/lib/core/format';
import { sharedReader } from '@/lib/core/reader';
import { flattenTree } from '@/lib/core/sessions/tree';
import { ZoneMenu } from '../../_components/filters/zone-menu';
import { CostFootnote, UnpricedNotice } from '../../_components/report/caveats';
import { type RouteProps, withView } from '../../_components/report/guard';
import { Heading } from '../../_components/report/heading';
import { ThreadOccupancy } from '../../_components/threads/thread-occupancy';
import { Badge } from '../../_components/ui/badge';
import { ButtonLink } from '../../_components/ui/button';
import { Card } from '../../_components/ui/card';
import { CsvButton } from '../../_components/ui/csv-button';
import { Hint } from '../../_components/ui/hint';
import { Message } from '../../_components/ui/message';
import { Stats } from '../../_components/ui/stats';
import { formatInstant } from '../../_lib/dates';
import { csvLink, linkTo, NO_FILTERS } from '../../_lib/links';
import { readPaging } from '../../_lib/params';
import { periodChanges } from '../../_lib/periods';
import type { View } from '../../_lib/view';
import { AVOIDABLE_METHOD, FlagTable } from '../../agents/flag-table';
import { TIMELINE_ANCHOR } from '../moment-link';
import { AgentTree } from './agent-tree';
import { Details } from './details';
import { FrozenSession } from './frozen-session';
import { sessionStats } from './session-stats';
import { SessionTimeline } from './timeline/timeline';
import { Why } from './why';

const ACTIVE_MS = 2 * MINUTE_MS;

interface Props extends RouteProps {
  params: Promise<{ id: string }>;
}

/** Next hands a page its path segment still encoded. */
async function idOf({ params }: Props): Promise<string> {
  const { id } = await params;
  try {
    return decodeURIComponent(id);
  } catch {
    return id;
  }
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  return { title: `Session ${shortId(await idOf(props))}` };
}

function SessionHeading({ view, session }: { view: View; session: SessionDetail }): ReactNode {
  const { startedAt, endedAt, person, branches, client, pullRequests } = session;
  const { tz } = view.query;
  const lasted = formatDuration(Date.parse(endedAt) - Date.parse(startedAt));
  const facts = [
    client,
    person && `run by ${person}`,
    branches.length > 0 && `on ${branches.join(', ')}`,
    pullRequests.length > 0 && `for ${pullRequests.join(', ')}`,
    `${formatInstant(startedAt, 'dateTime', tz)}, for ${lasted}`,
  ];
  const only = { ...NO_FILTERS, ...periodChanges('all'), session: session.session };
  const scope = (
    <>
      <span>{facts.filter(Boolean).join(' · ')}</span>
      <ZoneMenu zone={tz} />
    </>
  );
  const actions = (
    <>
      <ButtonLink href={linkTo(view, '/tools', only)}>Its tools</ButtonLink>
      <ButtonLink href={linkTo(view, '/components', only)}>Its components</ButtonLink>
      <CsvButton href={csvLink('runs', new URLSearchParams({ session: session.session, tz }))} />
    </>
  );
  const id = <code>{session.session}</code>;
  return <Heading title={session.project ?? 'Session'} question={id} scope={scope} actions={actions} />;
}

function readMoment({ params }: View, name: string): number | null {
  const text = params.get(name);
  if (!text) return null;
  const at = /^\d{4}-\d\d-\d\dT.+(Z|[+-]\d\d:\d\d)$/.test(text) ? Date.parse(text) : Number.NaN;
  if (Number.isNaN(at)) throw new UserError(`"${text}" is not a moment. Write it like 2026-12-31T09:30:00Z.`);
  return at;
}

function Flags({ view, flags }: { view: View; flags: SessionDetail['flags'] }): ReactNode {
  if (flags.length === 0) return null;
  const paging = readPaging(view, 5, 'flagPage');
  return (
    <Card title="Flags" actions={<Hint about="Avoidable cost">{AVOIDABLE_METHOD}</Hint>}>
      <FlagTable
        rows={pageOf(flags, paging)}
        pager={{ place: view, paging, total: flags.length }}
        zone={view.query.tz}
      />
    </Card>
  );
}

async function renderSession(view: View, id: string): Promise<ReactNode> {
  const reader = sharedReader();
  const session = id.includes('\0') ? null : await reader.session(id, view.query.tz);
  if (!session) {
    const only = { tz: view.query.tz, filters: { session: [id] } };
    const [frozen] = id.includes('\0') ? [] : (await reader.sessions(only)).rows;
    if (frozen) return <FrozenSession view={view} row={frozen} />;
    const back = <ButtonLink href={linkTo(view, '/sessions')}>Show all sessions</ButtonLink>;
    return (
      <Message page title="Session not found" actions={back}>
        No stored session has the id <code>{id}</code>.
      </Message>
    );
  }

  const threads = flattenTree(session.tree);
  const selected = threads.find((row) => row.thread === view.params.get('thread')) ?? threads[0];
  const paging = readPaging(view, 25);
  const rows = pageOf(threads, paging);
  const charted = new Set(selected ? [selected, ...rows] : rows);
  const occupancies = await reader.occupancy([...charted].map((row) => row.thread));
  const timelineActions = (
    <>
      {view.now - Date.parse(session.endedAt) < ACTIVE_MS && <Badge>Active just now</Badge>}
      <Hint about="Timeline">
        Each agent has a lane, and all lanes share their scales. Bars grow with the square root of cost. Drag to pan;
        pinch, double-click or scroll with Ctrl to zoom. Arrow keys move between requests and lanes, with Shift from
        mark to mark. Home, End, Page Up and Page Down go further. Plus, minus and 0 zoom, and Enter charts the lane’s
        context.
      </Hint>
    </>
  );
  return (
    <>
      <SessionHeading view={view} session={session} />
      <UnpricedNotice place={view} totals={session} />
      <Why place={view} session={session} />
      <Stats stats={sessionStats(session, threads)} />
      <Card id={TIMELINE_ANCHOR} title="Timeline" actions={timelineActions}>
        <SessionTimeline
          key={session.session}
          session={session.session}
          revision={session.revision}
          zone={view.query.tz}
          thread={view.params.get('thread')}
          at={readMoment(view, 'at')}
          until={readMoment(view, 'until')}
        />
      </Card>
      <Flags view={view} flags={session.flags} />
      <AgentTree
        rows={rows}
        selected={selected}
        occupancies={occupancies}
        sessionCostUsd={session.costUsd}
        pager={{ place: view, paging, total: threads.length }}
      />
      {selected && (
        <ThreadOccupancy
          title={`Context of ${selected.agent}`}
          thread={selected}
          occupancies={occupancies}
          zone={view.query.tz}
        />
      )}
      <Details place={view} session={session} />
      <CostFootnote totals={session} />
    </>
  );
}

export default async function SessionPage(props: Props): Promise<ReactNode> {
  const id = await idOf(props);
  return withView(`/sessions/${encodeURIComponent(id)}`, props, (view) => renderSession(view, id));
}
