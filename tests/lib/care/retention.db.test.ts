import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { importFiles } from '@/collectors/runtime/import-files';
import { EVENT_KINDS } from '@/lib/core/facts';
import { generateHistory } from '@/lib/demo/generate';
import { sequelOf } from '@/lib/rollups/frozen';
import { byKind, factsAndRedelivery } from '../../support/arbitrary-facts';
import { callRoute, GET_ROUTES } from '../../support/routes';
import { scratchFolder } from '../../support/scratch';
import { batchOf, query, testService } from '../../support/service';
import { factsOf, reply } from '../../support/transcripts';

const DAY = 86_400_000;
const { service, rows, totals, by, empty } = await testService();
/** Sets retention as on the day when the line falls at that midnight. */
const freezeAt = (line: number) => service.setRetention(7, line + 7 * DAY);
const countOf = async (table: string) => (await rows(`select count(*)::int from harnessmeter.${table}`))[0].count;

describe('a generated history', async () => {
  const now = Date.now();
  const options = { seed: 5, now, days: 40, people: 2 };
  const load = async () => {
    for (const { person, path } of generateHistory(scratchFolder(), options).homes)
      await importFiles([path], service, { person });
  };
  const AT = new Date(now).toISOString();
  // The first take a parameter, the second tell of retention itself or of this process, and the third count files.
  const OTHERS =
    /^(session|timeline|component|.*preview|hello)$|^(retention|status|metrics|ready|backups|openapi\.json)$|^(sources|coverage|review)$/;
  async function reports() {
    const routes = [
      ...GET_ROUTES.filter((route) => !OTHERS.test(route)),
      'usage?by=hour,session,agent,model',
      'sessions?kind=skill&name=changelog',
    ];
    const answers = {};
    for (const route of routes)
      answers[route] = await callRoute(service, `${route}${route.includes('?') ? '&' : '?'}at=${AT}`);
    return answers;
  }
  let before: object;

  test('loses what the preview says, and no report changes', async () => {
    await load();
    before = await reports();
    const [requests, calls] = [await countOf('requests'), await countOf('tool_calls')];
    const preview = await service.previewRetention(20);
    expect(await service.retention()).toMatchObject({ days: null, frozenBefore: null });
    expect(preview.requests).toBeGreaterThan(requests / 4);

    expect(await service.setRetention(20)).toMatchObject({
      frozenSessions: preview.sessions,
      frozenBefore: preview.frozenBefore,
    });
    expect([await countOf('requests'), await countOf('tool_calls')]).toEqual([
      requests - preview.requests,
      calls - preview.toolCalls,
    ]);
    expect(await reports()).toEqual(before);
    const [{ session }] = await rows('select session from harnessmeter.frozen_sessions');
    expect(await service.session(session)).toBeNull();
  });

  test('does not thaw, nor count twice when it is imported and derived again', async () => {
    const { frozenBefore } = await service.retention();
    for (const days of [365, null]) expect(await service.setRetention(days)).toMatchObject({ days, frozenBefore });
    await load();
    expect((await service.retention()).refused).toBeGreaterThan(100);
    // As a release does that changes every derivation.
    await rows('update harnessmeter.derivations set version = 0');
    await rows('insert into harnessmeter.stale_sessions (session) select session from harnessmeter.sessions');
    expect(await reports()).toEqual(before);
  });

  test('keeps its frozen costs when prices change', async () => {
    const frozen = new Set(
      (await rows('select session from harnessmeter.frozen_sessions')).map(({ session }) => session),
    );
    const costs = await by('session');
    await service.setPrices({ rates: [], discounts: [{ model: '*', percent: 100 }] });
    const expected = costs.map(({ session, requests, costUsd }) => [
      session,
      requests,
      frozen.has(session) ? costUsd : 0,
    ]);
    expect((await by('session')).map(({ session, requests, costUsd }) => [session, requests, costUsd]).sort()).toEqual(
      expected.sort(),
    );
  });
});

// The arbitrary facts lie on either side of it.
const LINE = Date.UTC(2026, 9, 25);
const isEvent = ([kind]) => EVENT_KINDS.includes(kind);
const send = (entries) => service.ingest(batchOf(byKind(entries)));
const sums = async () => ({
  usage: await by('hour,model'),
  tools: (await service.tools(query())).totals,
  compactions: (await service.compactions(query())).total,
});

test('freezing, replays and late facts change no total, and new work adds to them', async () => {
  await fc.assert(
    fc.asyncProperty(factsAndRedelivery, fc.subarray(['s1', 's2', 'ß']), async ({ entries: drawn, batches }, ended) => {
      await empty();
      // Some sessions end before the line. Their copies in the others can still lie after it.
      const dated = (list) =>
        list.map(([kind, fact]) => [
          kind,
          isEvent([kind]) && ended.includes(fact.session) ? { ...fact, at: Math.min(fact.at, LINE - 1) } : fact,
        ]);
      const entries = dated(drawn);
      await send(entries);
      const before = await sums();
      await freezeAt(LINE);
      expect(await sums()).toEqual(before);

      for (const batch of batches) await send(dated(batch));
      const events = entries.filter(isEvent);
      await send(events.map(([kind, fact]) => [kind, { ...fact, id: `late ${fact.id}`, at: LINE - 1 }]));
      expect(await sums()).toEqual(before);

      // Twice over, so that what resumes a frozen session is frozen and resumed in its turn.
      let { requests } = await totals();
      for (const line of [LINE + 2 * DAY, LINE + 4 * DAY]) {
        const work = events
          .filter(([kind]) => kind === 'requests')
          .map(([kind, fact], n) => [kind, { ...fact, id: `${line} ${n}`, at: line - 1 }]);
        requests += work.length;
        for (const step of [() => send(work), () => send(work), () => freezeAt(line), () => send(work)]) {
          await step();
          expect((await totals()).requests).toBe(requests);
        }
        expect(await countOf('requests')).toBe(0);
      }
    }),
    { numRuns: 8, endOnFailure: true },
  );
});

describe('a session', () => {
  const event = {
    session: 's',
    thread: '',
    claim: 0,
    detailClaim: 0,
    branch: null,
    model: 'claude-haiku-5-5',
    unkeyed: null,
  };
  const [[, sample]] = fc
    .sample(factsAndRedelivery, { numRuns: 20, seed: 1 })
    .flatMap(({ entries }) => entries.filter(([kind]) => kind === 'requests'));
  const request = (id: string, at: number, session = 's') => ({
    ...sample,
    ...event,
    purpose: 'turn',
    id,
    at,
    session,
  });
  const unknown = { project: 'shop', projectClaim: 0, team: null, reportedNanoUsd: null, reportedSince: null };
  const start = {
    sessions: [{ session: 's', client: 'claude-code', person: 'p', personAssumed: false, ...unknown }],
    listings: [{ id: 'l', components: [{ kind: 'skill', name: 'deploy', chars: 100, builtIn: false }] }],
    loads: [{ session: 's', thread: '', listing: 'l', at: LINE - 2000 }],
    requests: [request('old', LINE - 1000)],
    componentUses: [{ ...event, id: 'u', at: LINE - 1000, kind: 'skill', name: 'deploy', builtIn: false }],
  };
  const deploy = async () => (await service.components(query())).rows.find(({ name }) => name === 'deploy');

  test('that is resumed counts under its person, and never as non-use', async () => {
    await empty();
    await service.ingest(batchOf(start));
    await freezeAt(LINE);
    await service.ingest(batchOf({ ...start, requests: [request('new', LINE + 1000)] }));
    const sessions = (await by('session,person,project')).map(({ session, person, project, requests }) => [
      session,
      person,
      project,
      requests,
    ]);
    expect(sessions.sort()).toEqual([
      ['s', 'p', 'shop', 1],
      [sequelOf('s'), 'p', 'shop', 1],
    ]);
    expect(await deploy()).toMatchObject({ sessionsLoaded: 1, sessionsUsed: 1 });
    const users = await service.sessions(query(), undefined, { component: { kind: 'skill', name: 'deploy' } });
    expect(users.rows).toMatchObject([{ session: 's' }]);
  });

  test('does not count again through a copy with a later time', async () => {
    await service.ingest(batchOf({ requests: [request('old', LINE + DAY, 'fork')] }));
    expect((await totals()).requests).toBe(2);
  });

  test('whose start is refused is no evidence of non-use', async () => {
    await empty();
    await freezeAt(LINE);
    await service.ingest(batchOf({ ...start, requests: [...start.requests, request('new', LINE + 1000)] }));
    expect((await totals()).requests).toBe(1);
    expect(await deploy()).toBeUndefined();
    expect((await service.coverage()).refused).toMatchObject([{ client: 'claude-code', records: 2 }]);
  });
});

test.each([0, 6, 1.5, 3651, 'off', undefined])('%s days are refused', async (days) => {
  await expect(callRoute(service, 'retention', 'PUT', { days })).rejects.toThrow(/from 7 to 3650/);
});

test('what a wrong clock dated on arrival is kept, though the clock is corrected before it is stored', async () => {
  await empty();
  await service.setRetention(7, Date.now());
  const at = Date.UTC(2021, 5);
  const [request] = factsOf(reply('r')).requests;
  const batch = (id: string) => batchOf({ requests: [{ ...request, id, at }] });
  await service.ingest({ ...batch('dated by the server'), arrivedAt: at });
  await service.ingest(batch('old'));
  expect((await totals()).requests).toBe(1);
});
