import { setTimeout } from 'node:timers/promises';
import { sql } from 'drizzle-orm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { appendRows, insertNew } from '@/db/bulk';
import { listings, loads } from '@/db/schema';
import { errorCode } from '@/lib/core/errors';
import { testService } from '../support/service';

const { database } = await testService();
const { db } = database;

const AWKWARD = ['\\', '\\N', '\\.', '\t', '\n', '\r', '"', 'null', ' from stdin', 'é', '😀', ''];
const awkward = fc.array(fc.constantFrom(...AWKWARD), { maxLength: 4 }).map((parts) => parts.join(''));
const many = (row) => Array.from({ length: 300 }, (_, n) => row(n));
const inOrder = (rows) => rows.map((row) => JSON.stringify(Object.entries(row).sort())).sort();

test('a large batch is stored as it is, and the rows whose key was taken come back', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(awkward, { minLength: 1 }), fc.nat(299), async (texts, storedCount) => {
      const text = (n) => texts[n % texts.length];
      const rows = many((n) => ({
        session: `${n >> 1}`,
        thread: text(n),
        listing: `${n}`,
        at: n % 3 ? n * 1e10 : null,
      }));
      await db.delete(loads);
      await db.transaction((tx) => insertNew(tx, loads, ['session', 'thread', 'listing'], rows.slice(0, storedCount)));
      const taken = await db.transaction((tx) => insertNew(tx, loads, ['session', 'thread', 'listing'], rows));
      expect(taken).toEqual(rows.slice(0, storedCount));
      expect(inOrder(await db.select().from(loads))).toEqual(inOrder(rows));
    }),
    { numRuns: 15 },
  );
});

test('of several writers of the same rows, each row is stored by one', async () => {
  await db.delete(loads);
  const rows = many((n) => ({ session: `${n}`, thread: '', listing: 'same' }));
  const write = () => db.transaction((tx) => insertNew(tx, loads, ['session', 'thread', 'listing'], rows));
  // Connections are opened first, so that the writers meet.
  await Promise.all([1, 2, 3].map(() => db.transaction((tx) => tx.execute(sql`select pg_sleep(0.02)`))));
  const taken = await Promise.all([1, 2, 3].map(write));
  expect(taken.map(({ length }) => length).sort()).toEqual([0, 300, 300]);
});

test('JSON columns keep their text', async () => {
  const rows = many((n) => ({ id: `${n}`.padStart(3, '0'), components: [{ name: AWKWARD[n % AWKWARD.length] }] }));
  await db.transaction((tx) => insertNew(tx, listings, ['id'], rows));
  expect(await db.select().from(listings).orderBy(listings.id)).toEqual(rows);
});

test('a row that the database refuses stores none of its batch, and leaves the connection usable', async () => {
  await db.delete(loads);
  const rows = many((n) => ({ session: 's', thread: '', listing: n === 150 ? null : `${n}` }));
  const error = await db
    .transaction((tx) => insertNew(tx, loads, ['session', 'thread', 'listing'], rows))
    .catch(errorCode);
  expect(error).toBe('23502');
  expect([...(await db.execute(sql`select count(*)::int from ${loads}`))]).toEqual([{ count: 0 }]);
});

test('other queries are answered while large batches are stored, even on every connection at once', async () => {
  await db.delete(loads);
  let isStoring = true;
  const rowsOf = (session) => many((n) => ({ session, thread: '', listing: `${n}` }));
  const stored = Promise.all(
    Array.from({ length: 30 }, (_, n) => db.transaction((tx) => appendRows(tx, loads, rowsOf(`${n}`)))),
  ).finally(() => {
    isStoring = false;
  });
  const asked = [];
  for (; isStoring; await setTimeout(1)) asked.push(db.execute(sql`select 1`).then(() => 'answered', errorCode));
  await stored;
  expect(new Set(await Promise.all(asked))).toEqual(new Set(['answered']));
  expect(await db.$count(loads)).toBe(9000);
});

test('a NUL is refused, and is not taken for the end of the batch', async () => {
  const rows = many((n) => ({ session: 'nul', thread: '', listing: `${n}${n === 299 ? '\0' : ''}` }));
  expect(await db.transaction((tx) => appendRows(tx, loads, rows)).catch(errorCode)).toBe('22021');
});
