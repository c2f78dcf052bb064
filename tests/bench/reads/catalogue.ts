// Every page, GET route and reading command, taken from the product's own tables so that a new one is timed too.
import type { Command } from 'commander';
import { program } from '@/lib/cli/program';
import { OPERATOR } from '@/lib/core/access';
import { ROUTE_RULES } from '@/lib/core/access-rules';
import type { Period } from '@/lib/core/calendar';
import { ALL_HISTORY } from '@/lib/usage/scope';
import { PAGE_ROUTES } from '../../support/pages';
import { startNode } from '../measure';
import { CLI } from '../server';
import type { Site } from './site';
import { MONTHS, PERIOD_DAYS } from './team';

export interface Read {
  name: string;
  /** What it covers. Only the period is the same at every size. */
  scope: 'period' | 'session' | 'history';
  /** Until the last byte. */
  run(): Promise<string>;
}

const PAGE_ROWS = '50';
const ALL_TIME = { from: '', to: '', period: 'all' };
/** No judgement of a new instant can have been kept. */
const NOW = 'now';
/** These read a folder, not the database. */
const NOT_READING = ['scan', 'projects list'];
/** Next sends a failure inside a page that began with 200. Its own digests are for redirects and missing things. */
const FAILED_PAGE = /"digest\\":\\"(?!NEXT_|\$undefined)|This address has a mistake/;

/** The costliest session, and the component that most sessions used. An empty database gets names that it lacks. */
async function examplesIn({ service }: Site, period: Period) {
  const query = { ...ALL_HISTORY, ...period };
  const [session] = (await service.sessions(query, { limit: 1 })).rows;
  const skills = (await service.components(query)).rows.filter(({ kind }) => kind === 'skill');
  const [skill] = skills.sort((a, b) => (b.sessionsUsed ?? 0) - (a.sessionsUsed ?? 0));
  const [view] = await service.savedViews(OPERATOR);
  const { session: id = 'none', person = 'none', project = 'none' } = session ?? {};
  return { session: id, person, project, skill: skill?.name ?? 'none', view: view?.id ?? 'none' };
}

const leavesOf = (command: Command, path: string[] = []): [string, Command][] =>
  command.commands.length === 0
    ? [[path.join(' '), command]]
    : command.commands.flatMap((child) => leavesOf(child, [...path, child.name()]));

const takes = (command: Command, flag: string): boolean => command.options.some(({ long }) => long === flag);

export async function readsOf(site: Site, period: Period): Promise<Read[]> {
  const { session, person, project, skill, view } = await examplesIn(site, period);
  const isEmpty = session === 'none';
  const component = { kind: 'skill', name: skill };
  const needs: Record<string, Record<string, string>> = {
    '/api/v1/usage': { by: 'day,model', limit: '' },
    '/api/v1/session': { id: session },
    '/api/v1/timeline': { id: session },
    '/api/v1/occupancy': { thread: session },
    '/api/v1/component': component,
    '/api/v1/retention/preview': { days: `${(MONTHS - 1) * PERIOD_DAYS}` },
    '/api/v1/erasures/preview': { person },
    '/components/detail': component,
  };
  const operands: Record<string, string[]> = { session: [session], 'components show': [skill, '--kind', 'skill'] };
  const scopeOf = (name: string) =>
    /(session|timeline|occupancy|sessions\/\[id\])$/.test(name) ? 'session' : 'period';

  const get = (path: string, more = {}, name = path): Read => ({
    name,
    scope: more === ALL_TIME ? 'history' : scopeOf(name),
    async run() {
      const paged = path.startsWith('/api/') && { limit: PAGE_ROWS };
      const params = new URLSearchParams({ ...period, tz: 'UTC', ...paged, ...needs[path], ...more });
      if (params.get('at') === NOW) params.set('at', new Date().toISOString());
      const address = path.replace('sessions/[id]', `sessions/${session}`).replace('views/[id]', `views/${view}`);
      const headers = { authorization: `Bearer ${site.token}` };
      const response = await fetch(`${site.url}${address}?${params}`, { headers, redirect: 'manual' });
      const body = await response.text();
      const isMissing = isEmpty && needs[path] && response.status < 500;
      if ((response.status < 400 || isMissing) && !FAILED_PAGE.test(body)) return body;
      throw new Error(`${name} failed with HTTP ${response.status}: ${body.slice(0, 200)}`);
    },
  });
  const command = (words: string, options: string[], name = words): Read => ({
    name: `harnessmeter ${name}`,
    scope: name === words ? scopeOf(name) : 'history',
    run: () =>
      startNode([CLI, ...words.split(' '), ...(operands[words] ?? []), ...options], site.env).ended.catch((error) => {
        if (isEmpty && operands[words]) return '';
        throw error;
      }),
  });

  const routes = [...ROUTE_RULES.keys()]
    .filter((key) => key.startsWith('GET '))
    .map((key) => `/api/v1/${key.slice(4)}`);
  const commands = leavesOf(program).filter(([words, leaf]) => takes(leaf, '--format') && !NOT_READING.includes(words));
  const periodFor = (leaf: Command) => [
    ...(takes(leaf, '--to') ? ['--from', period.from, '--to', period.to] : []),
    ...(takes(leaf, '--tz') ? ['--tz', 'UTC'] : []),
  ];
  return [
    ...[...PAGE_ROUTES, ...routes].map((path) => get(path)),
    get('/api/v1/verdicts', { at: NOW }, '/api/v1/verdicts, judged afresh'),
    get('/', { project }, '/, one project'),
    get('/', { person }, '/, one person'),
    get('/', ALL_TIME, '/, all time'),
    ...commands.map(([words, leaf]) => command(words, periodFor(leaf))),
    command('report', [], 'report, all time'),
  ];
}
