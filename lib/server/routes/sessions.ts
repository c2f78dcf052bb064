import { parseQuery } from '@/lib/core/query';
import { evidenceIn } from '@/lib/core/sessions/evidence';
import { MARKERS, type MarkerText, SESSION_ORDERS } from '@/lib/core/sessions/markers';
import { systemZone } from '@/lib/core/system-zone';
import { COMPONENT_KINDS, TOOL_OUTCOMES } from '@/lib/core/vocabulary';
import { HttpError } from '../http';
import { choice, group, page, query, requiredText, text, tz } from '../params';
import { type Routes, route } from './route';

const NO_SESSION = 'No session has that id, or retention has frozen it.';

function found<Answer>(answer: Answer | null): Answer {
  if (!answer) throw new HttpError(404, NO_SESSION);
  return answer;
}

const markers = Object.entries<MarkerText>(MARKERS).map(([name, { help, choices, open }]) => {
  const about = `Only sessions ${help}.`;
  return [name, choices && !open ? choice(Object.keys(choices), about) : text(about)];
});
const evidence = group(
  {
    tool: text('Only sessions that called this tool.'),
    outcome: choice(TOOL_OUTCOMES, 'Only sessions with a tool call that ended so.'),
    kind: choice(COMPONENT_KINDS, 'With `name`: only sessions that used this component.'),
    name: text("That component's name."),
    loaded: text('With `1`, sessions that loaded that component, whether or not they used it.'),
    compacted: text('With `1`, only sessions that were compacted.'),
    ...Object.fromEntries(markers),
  },
  evidenceIn,
);

const id = requiredText("The session's id.");
const zone = group({ tz }, (search) => parseQuery(search, systemZone()).tz);

export const SESSIONS_ROUTES: Routes = {
  'GET sessions': route(
    {
      summary: 'Sessions',
      params: { query, page, evidence, sort: choice(SESSION_ORDERS, 'What comes first. `cost` by default.') },
      answer: (a) => a.listOf(a.SessionRow),
    },
    ({ service, params }) => service.sessions(params.query, params.page, params.evidence, params.sort),
  ),
  'GET session': route(
    {
      summary: 'One session, with its agent tree and why it cost what it did',
      params: { id, zone },
      answer: (a) => a.SessionDetail,
      errors: { 404: NO_SESSION },
    },
    async ({ service, params }) => found(await service.session(params.id, params.zone)),
  ),
  'GET timeline': route(
    {
      summary: "One session's requests and events, thread by thread",
      params: { id },
      answer: (a) => a.Timeline,
      errors: { 404: NO_SESSION },
    },
    async ({ service, params }) => found(await service.timeline(params.id)),
  ),
};
