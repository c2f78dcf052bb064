import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { openDataFolder } from '@/lib/installation/data-folder';
import { lockOrFindServer, tryLockFolder } from '@/lib/installation/lock';
import { Installation } from '../../support/installation';
import { fixture } from '../../support/samples';
import { scratchFolder, writeFile } from '../../support/scratch';
import { history, jsonLines, line, reply } from '../../support/transcripts';

const user = new Installation();

async function expectOneLine(who, args, message) {
  const { status, stdout, stderr } = await who.attempt(...args);
  expect({ status, stdout, lines: stderr.trimEnd().split('\n').length }, stderr).toEqual({
    status: 1,
    stdout: '',
    lines: 1,
  });
  expect(stderr).toMatch(message);
  return stderr;
}

async function listening() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, port: String(server.address().port) };
}

const foreign = history({ 'log.jsonl': [{ level: 'info' }] });

test.each([
  [['import', 'missing'], /missing does not exist\. Give the home of Claude Code/],
  [['import', scratchFolder()], /Nothing to import in .* Give the home of Claude Code/],
  [['import', foreign], /Nothing to import in .*not a known client/],
  [['import', foreign], /Nothing to import in /],
  [['import'], /no history in .*\.claude/],
  [['report', '--from', '12/01/2026'], /not a valid day\. Write it like/],
  [['report', '--format', 'xml'], /table, json, csv/],
  [['reprot'], /unknown command 'reprot'\. Did you mean report\?/],
  [['dashboard'], /unknown command 'dashboard'\. See/],
  [['prices', 'discount', '12,5'], /from 0 to 100, such as 12\.5/],
  [['prices', 'discount', '5', '--from', 'May'], /write the day like/],
  [['open'], /No server is running.*harnessmeter serve/],
  [['serve', '--public-url', 'https://example.com/meter'], /address with no path/],
  [['admin', 'recover', 'nobody@example.test'], /No account has the address/],
  [['report', '--database-url', 'mysql://x'], /not like postgres:/],
  [['report', '--data-dir', fixture('ledger.json')], /as the data folder.*--data-dir/],
])('%j fails with one line', (args, message) => expectOneLine(user, args, message));

test("a client's home is imported without what its plugins bring, and a named person outranks the account", async () => {
  const home = history({ 'projects/p/a.jsonl': [reply('r1')], 'plugins/x/sample.jsonl': [reply('r2')] });
  const importer = new Installation({ TZ: '' });
  await importer.run('import', home, '--person', 'zz-named');
  await importer.run('import', history({ 'more.jsonl': [reply('r3')] }));
  expect((await importer.report('--by', 'person')).rows).toMatchObject([{ person: 'zz-named', requests: 2 }]);
});

test('under `npm start`, advice names a command that a clone has', async () => {
  const clone = new Installation({ npm_package_name: 'harnessmeter', npm_lifecycle_event: 'start' });
  await expectOneLine(clone, ['open'], /Start one with "npm start -- serve"/);
});

test('an old Node is named as the cause', async () => {
  const pretend = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"20.9.0"})';
  const old = new Installation({}, [process.execPath, '--import', pretend, user.command[1]]);
  await expectOneLine(old, ['--version'], /needs Node 20\.20 or later, and this is 20\.9\.0/);
});

test('a port in use', async () => {
  const { server, port } = await listening();
  await expectOneLine(user, ['serve', '--port', port], /another program is using it.*--port/);
  server.close();
});

test('an unreachable database, without its password', async () => {
  const { server, port } = await listening();
  await once(server.close(), 'close');
  const url = `postgres://me:hunter2@127.0.0.1:${port}/db`;
  const message = await expectOneLine(
    user,
    ['serve', '--port', '0', '--database-url', url],
    /Cannot use Postgres at 127.*ECONNREFUSED/,
  );
  expect(message).not.toContain('hunter2');
});

test("a second server is refused, and a dead one's lock is taken over", async () => {
  const owner = new Installation();
  const server = await owner.serve('--no-watch');
  await expectOneLine(owner, ['serve', '--port', '0'], /is locked by the server at .*harnessmeter open/);
  await owner.run('import', fixture('basic'));
  await server.stop('SIGKILL');
  expect((await owner.report()).totals.requests).toBe(19);
});

test('a command waits for a lock that is briefly held, says so, and gives up in the end', async () => {
  const folder = openDataFolder(user.dataDir);
  const { lock } = tryLockFolder(folder, 'import');
  await expect(lockOrFindServer(folder, 'report', () => {}, 100)).rejects.toThrow(
    /locked by "harnessmeter import".*--data-dir/,
  );

  const waiting = user.start('report');
  await vi.waitUntil(() => waiting.output.stderr.includes('Waiting for "harnessmeter import"'), { timeout: 20_000 });
  lock.release();
  expect((await waiting.ended).status).toBe(0);
});

test('bad lines and unreadable files are reported, and the rest is imported', async () => {
  const home = scratchFolder();
  const projects = path.join(home, '.claude', 'projects');
  writeFile(path.join(projects, 'a.jsonl'), `${jsonLines([reply('r1'), line('hologram')])}{oops\n`);
  writeFile(path.join(home, 'elsewhere.jsonl'), jsonLines([reply('r2')]));
  fs.symlinkSync('loop.jsonl', path.join(projects, 'loop.jsonl'));
  const importer = new Installation();
  const { stderr } = await importer.run('import', home);
  for (const reason of ['1 line: malformed JSON', '1 line: unknown line type "hologram"', '1 file: cannot be read']) {
    expect(stderr).toContain(`Skipped ${reason}`);
  }
  expect((await importer.report()).totals.requests).toBe(1);
});
