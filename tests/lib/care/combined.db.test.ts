// Conflicts, retention and erasure, each against the others.
import { beforeEach, describe, expect, test } from 'vitest';
import { erasePerson } from '@/lib/care/erasure';
import { dumpOf, tablesNaming } from '../../support/dump';
import { callRoute } from '../../support/routes';
import { batchOf, query, testService } from '../../support/service';
import { addAccounts, described, keyOf, request, work } from '../../support/uploaders';

const DAY = 86_400_000;
const LINE = Date.UTC(2026, 9, 25);
const [OLD, NEW] = [{ at: LINE - DAY }, { at: LINE + DAY }];
const [ONE, TWO, SHARED] = [keyOf('dev-1'), keyOf('dev-2'), keyOf(null)];

const { service, database, rows, by, empty } = await testService();
beforeEach(async () => {
  await empty();
  await addAccounts(rows, 'dev-1', 'dev-2');
});

const send = (uploader, batch) => service.ingest(structuredClone(batch), uploader);
const counts = async () => Object.fromEntries((await by('person')).map((row) => [row.person, row.requests]));
const settle = (action) => service.settleConflicts({ holder: 'dev-1', person: 'dev-2', action });
const freezeAt = (line = LINE) => service.setRetention(7, line + 7 * DAY);
const traces = async (...texts: string[]) => tablesNaming(await dumpOf(database.db), texts);

describe('under retention', () => {
  test('a merge keeps the frozen requests of both sides under the person', async () => {
    await send(ONE, work('s', ['a'], null, OLD));
    await send(TWO, work('s', ['a', 'b'], null, OLD));
    await freezeAt();
    await settle('merge');
    expect(await counts()).toEqual({ 'dev-2': 2 });
    expect(await service.conflicts('open')).toEqual([]);
  });

  test('a merge takes along what resumed the session and is frozen too', async () => {
    await send(ONE, work('s', ['a'], null, OLD));
    await freezeAt();
    await send(ONE, work('s', ['b'], null, NEW));
    await freezeAt(LINE + 2 * DAY);
    await send(TWO, work('s', ['c'], null, { at: LINE + 3 * DAY }));
    await settle('merge');
    expect(await counts()).toEqual({ 'dev-2': 3 });
  });

  test.each(['give', 'merge'])('%s does not count again what moved to a session that is frozen', async (action) => {
    const copied = request('a', 'fork', { ...OLD, claim: 9 });
    await send(ONE, batchOf({ requests: [copied, request('b', 'fork', NEW)] }));
    await send(TWO, work('other', ['a'], null, OLD));
    await send(ONE, work('original', ['a'], null, { ...OLD, claim: 0 }));
    await freezeAt();
    await settle(action);
    expect(await counts()).toEqual(action === 'give' ? { 'dev-1': 2 } : { 'dev-1': 1, 'dev-2': 1 });
  });
});

describe('erasure', () => {
  test('waits for an open conflict, and spares what was given to the other and their later work', async () => {
    await send(ONE, work('s', ['a']));
    await send(TWO, work('s', ['a', 'b']));
    await expect(service.erasePerson('dev-1')).rejects.toThrow(/"dev-2" also sent/);
    await settle('give');
    await service.erasePerson('dev-1');
    await send(TWO, work('s', ['a', 'b', 'c']));
    await send(SHARED, work('s', ['d'], 'dev-1'));
    expect(await counts()).toEqual({ 'dev-2': 3 });
  });

  test('that was cut short is finished under the same address, though the account has gone', async () => {
    const sessions = Array.from({ length: 30 }, (_, n) => `s${n}`);
    await send(ONE, batchOf({ requests: sessions.map((session) => request(session, session)) }));
    await service.settle();
    await expect(erasePerson(database.db, 'dev-1@example.test', () => Promise.reject('killed'))).rejects.toBe('killed');
    await service.erasePerson('dev-1@example.test');
    expect(await counts()).toEqual({});
    expect(await traces('dev-1')).toEqual({});
  });

  test('removes their saved views, and the names of components that only they were offered', async () => {
    const offered = (session: string, person: string, ...names: string[]) =>
      batchOf({
        sessions: [described(session, person)],
        listings: names.map((name) => ({ id: name, components: [{ kind: 'skill', name, chars: 9, builtIn: false }] })),
        loads: names.map((listing) => ({ session, thread: '', listing, at: LINE })),
      });
    const theirs = offered('s1', 'dev-1', 'job-hunt', 'deploy');
    await send(ONE, theirs);
    await send(TWO, offered('s2', 'dev-2', 'deploy'));
    await rows(`insert into harnessmeter.saved_views values
      ('1', 'dev-1', 'my-shared-view', '/', '', true, 0), ('2', 'dev-1', 'my-private-view', '/', '', false, 0)`);
    await service.erasePerson('dev-1');
    await send(SHARED, theirs);
    expect(await traces('dev-1', 'job-hunt', 'my-shared-view', 'my-private-view')).toEqual({});
    expect(await rows('select id from harnessmeter.listings')).toEqual([{ id: 'deploy' }]);
  });

  test('is noticed by every server that holds their sessions in memory', async () => {
    await send(ONE, work('s1', ['a']));
    await service.derive();
    // The latest change is somebody else's, so no analysis stands at an erased session.
    await send(TWO, work('s2', ['b']));
    const held = async () => (await service.components(query())).sessions;
    expect(await held()).toBe(2);
    await service.erasePerson('dev-1');
    expect(await held()).toBe(1);
  });

  test('keeps the name from an invitation until it is readmitted, since all their uploads would be dropped', async () => {
    await service.erasePerson('dev-1');
    const invite = (body: object) => callRoute(service, 'invitations', 'POST', body);
    await expect(invite({ email: 'new@example.test', person: 'dev-1' })).rejects.toThrow(/--readmit/);
    await expect(invite({ email: 'dev-1@example.test' })).rejects.toThrow(/--readmit/);
    await service.readmitPerson('dev-1');
    await invite({ email: 'dev-1@example.test' });
  });
});
