import fs from 'node:fs';
import path from 'node:path';
import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { Installation } from '../support/installation';
import { claudeEvent, logsRequest } from '../support/otlp';
import { fixture } from '../support/samples';
import { scratchFolder, writeFile } from '../support/scratch';
import { testService } from '../support/service';

const { rows, database } = await testService();

test('concurrent callers get their own answers, with errors and rollbacks among them', async () => {
  await rows('create table counted (n int)');
  const call = async (n) => {
    if (n % 5 === 0) return rows('select 1 / 0').catch(() => n);
    const write = async (tx) => {
      const [row] = await tx.execute(sql`insert into counted values (${n}) returning n`);
      if (n % 2 === 1) throw row.n;
      return row.n;
    };
    return database.db.transaction(write).catch((thrown) => thrown);
  };
  const numbers = Array.from({ length: 400 }, (_, n) => n);
  expect(await Promise.all(numbers.map(call))).toEqual(numbers);
  expect(await rows('select count(*)::int from counted')).toEqual([{ count: 160 }]);
});

test('upkeep lets a table that is rewritten reuse its space', async () => {
  await rows('create table churned as select n, 0 as round from generate_series(1, 5000) n');
  const size = async () => (await rows(`select pg_relation_size('churned')::int as bytes`))[0].bytes;
  const before = await size();
  for (let round = 1; round <= 20; round += 1) {
    await rows(`update churned set round = ${round}`);
    await database.upkeep();
  }
  expect(await size()).toBeLessThan(before * 4);
});

test('upkeep checkpoints once the log has grown', async () => {
  const logBytes = async () => (await rows('select sum(size)::float8 as bytes from pg_ls_waldir()'))[0].bytes;
  await rows('create table filler (text text storage plain)');
  await rows(`insert into filler select repeat('x', 7000) from generate_series(1, 21000)`);
  expect(await logBytes()).toBeGreaterThan(128 * 2 ** 20);
  await database.upkeep();
  expect(await logBytes()).toBeLessThan(32 * 2 ** 20);
});

test('commits are synced to disk', async () => {
  const folder = scratchFolder();
  const log = path.join(folder, 'synced.log');
  const spy = writeFile(
    path.join(folder, 'spy.cjs'),
    `const fs = require('node:fs');
     const { openSync, fsyncSync } = fs;
     const names = new Map();
     fs.openSync = (...args) => { const fd = openSync(...args); names.set(fd, args[0]); return fd; };
     fs.fsyncSync = (fd) => { fsyncSync(fd); fs.appendFileSync(${JSON.stringify(log)}, names.get(fd) + '\\n'); };
     require('node:module').syncBuiltinESMExports();`,
  );
  const user = new Installation({ NODE_OPTIONS: `--require ${spy}` });
  await user.serve('--no-watch');
  fs.writeFileSync(log, '');
  await user.run('import', fixture('basic'));
  expect(fs.readFileSync(log, 'utf8')).toMatch(/pg_wal/);
});

test('a server whose log cannot be written refuses data, names the cause, and carries on once it can', async () => {
  const isFull = path.join(scratchFolder(), 'full');
  const disk = writeFile(
    `${isFull}.cjs`,
    `const fs = require('node:fs');
     const { openSync, writeSync } = fs;
     const names = new Map();
     fs.openSync = (...args) => { const fd = openSync(...args); names.set(fd, args[0]); return fd; };
     fs.writeSync = (fd, ...rest) => {
       if (!/pg_wal/.test(names.get(fd)) || !fs.existsSync(${JSON.stringify(isFull)})) return writeSync(fd, ...rest);
       throw Object.assign(new Error('full'), { code: 'ENOSPC' });
     };
     require('node:module').syncBuiltinESMExports();`,
  );
  const user = new Installation({ NODE_OPTIONS: `--require ${disk}` });
  const server = await user.serve('--no-watch');
  const send = async (request_id: string) => {
    const body = logsRequest([claudeEvent({ request_id })]);
    return (await user.fetch('/v1/logs', { method: 'POST', headers: { 'content-type': 'application/json' }, body }))
      .status;
  };
  expect(await send('req_1')).toBe(200);
  writeFile(isFull, '');
  expect(await send('req_2')).toBe(503);
  fs.rmSync(isFull);
  await expect.poll(() => send('req_3'), { timeout: 60_000 }).toBe(200);
  expect((await user.get('usage')).totals.requests).toBe(2);
  expect(server.output.stderr).toMatch(/No space left|disk space/);
  expect((await server.stop()).status).toBe(0);
});

test("another Postgres version's folder is refused and left as it is", async () => {
  const user = new Installation();
  const version = writeFile(path.join(user.dataDir, 'database', 'PG_VERSION'), '18\n');
  expect(await user.attempt('report')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^.*Postgres 18 data.*\n$/),
  });
  expect(fs.readdirSync(path.dirname(version))).toEqual(['PG_VERSION']);
});

test('a first start that was killed half-way leaves nothing in the way', async () => {
  const user = new Installation();
  writeFile(path.join(user.dataDir, 'database.new', 'global', 'pg_control'), 'half');
  writeFile(path.join(user.dataDir, 'token'), '');
  await user.run('import', fixture('basic'));
  expect((await user.report()).totals.requests).toBe(19);
  expect(user.storedToken).toHaveLength(48);
});

test("a stopped installation's folder can be copied and opened, whatever Postgres variables the shell has", async () => {
  const user = new Installation();
  await user.run('import', fixture('basic'));
  const shell = {
    DATABASE_URL: 'postgres://127.0.0.1:1/other',
    PGHOST: '127.0.0.1',
    PGPORT: '1',
    PGSSLMODE: 'require',
    PGUSER: 'other',
  };
  const elsewhere = new Installation(shell);
  fs.cpSync(user.dataDir, elsewhere.dataDir, { recursive: true });
  expect((await elsewhere.report()).totals.requests).toBe(19);
});
