import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { generateHistory } from '@/lib/demo/generate';
import { Installation } from '../../support/installation';
import { scratchDatabaseUrl } from '../../support/postgres';
import { fixture } from '../../support/samples';
import { scratchFolder, writeFile } from '../../support/scratch';
import { history, jsonLines, reply } from '../../support/transcripts';

const newUser = async (env = {}) => new Installation({ HARNESSMETER_DATABASE_URL: await scratchDatabaseUrl(), ...env });
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 100 });

test('import and report work with and without a server, and the report is the route', async () => {
  const user = await newUser();
  expect((await user.run('import', fixture('basic'))).stderr).toMatch(/^Imported .* from 1 file\.\n$/);
  const server = await user.serve('--no-watch');
  await user.run('import', fixture('resume'), '--person', 'second');
  expect((await user.run('import', fixture('resume'))).stderr).toBe('Nothing new: 4 files already imported.\n');

  const options = ['--by', 'day,person', '--tz', 'America/Los_Angeles', '--from', '2027-01-01', '--to', '2027-01-01'];
  const served = await user.get('usage?by=day,person&tz=America/Los_Angeles&from=2027-01-01&to=2027-01-01');
  expect(served).toMatchObject({
    rows: [
      { day: '2027-01-01', requests: 19 },
      { person: 'second', requests: 8 },
    ],
  });
  expect(await user.report(...options)).toEqual(served);
  expect(await server.stop()).toMatchObject({ status: 0, stdout: '' });
  expect(await user.report(...options)).toEqual(served);

  expect((await user.run('report', '--by', 'agent')).stdout).toMatch(/Total\s+│\s+27 │.*\$0\.94 │/);
  expect((await user.run('report', '--agent', 'reviewer', '--by', 'model', '--format', 'csv')).stdout).toMatch(
    /^model,requests,inputTokens.*\nclaude-haiku-5-5,1,28,.*\n$/,
  );
});

test('rates and discounts reprice history', async () => {
  const user = await newUser();
  const usage = { input_tokens: 1_000_000, output_tokens: 0, cache_read_input_tokens: 1_000_000 };
  await user.run('import', history({ 'a.jsonl': [reply('r1', { usage, message: { model: 'homegrown' } })] }));
  expect((await user.run('report')).stdout).toContain('unpriced');
  const costAfter = async (...args) =>
    user.run('prices', ...args).then(async () => (await user.report()).totals.costUsd);

  expect(await costAfter('set', 'homegrown', '--input', '10', '--output', '1')).toBe(11);
  await user.serve('--no-watch');
  expect(await costAfter('discount', '20%')).toBe(8.8);
  expect(
    await costAfter('set', 'homegrown', '--input', '10', '--output', '1', '--cache-read', '0', '--cache-write-1h', '3'),
  ).toBe(8);
  expect((await user.get('prices')).rates).toMatchObject([{ cacheWrite1h: 3 }]);
  expect(await costAfter('remove', '*')).toBe(10);
});

test('serve follows a folder that appears later, and files that grow, are replaced and go', async () => {
  const config = path.join(scratchFolder(), 'config');
  const user = await newUser({ CLAUDE_CONFIG_DIR: config });
  await user.serve();
  expect(await user.get('status')).toMatchObject({ following: [{ exists: false }], firstAt: null });
  const reaches = (requests) =>
    eventually(async () => expect((await user.get('usage')).totals.requests).toBe(requests));

  const file = writeFile(path.join(config, 'projects', 'shop', 'a.jsonl'), jsonLines([reply('r1')]));
  await reaches(1);
  const { revision } = await user.get('status');
  fs.appendFileSync(file, jsonLines([reply('r2')]));
  await reaches(2);
  expect((await user.get('status')).revision).not.toBe(revision);

  const nested = writeFile(
    path.join(config, 'projects', 'api', 'b', 'subagents', 'agent-1.jsonl'),
    jsonLines([reply('r3')]),
  );
  await reaches(3);
  fs.appendFileSync(nested, jsonLines([reply('r4')]));
  await reaches(4);
  fs.renameSync(writeFile(path.join(config, 'next'), jsonLines([reply('r5')])), file);
  await reaches(5);

  fs.rmSync(path.dirname(file), { recursive: true });
  await eventually(async () => expect((await user.get('sources')).totals).toMatchObject({ files: 2, deletedFiles: 1 }));
  await reaches(5);
});

test('after kill -9 in mid-import, the same import gives the totals of a clean run', async () => {
  const { homes, ledger } = generateHistory(scratchFolder(), {
    seed: 3,
    now: Date.UTC(2027, 0, 2),
    days: 90,
    people: 6,
  });
  const paths = homes.map((home) => home.path);
  const clean = await newUser();
  await clean.run('import', ...paths);

  const user = await newUser();
  const storedAtKills = [];
  // Each try lives a little longer, so kills land in creation, migration, ingest and rollup on any machine.
  for (let lifeMs = 150; ; lifeMs *= 1.25) {
    const attempt = user.start('import', ...paths);
    const timer = setTimeout(() => attempt.stop('SIGKILL'), lifeMs);
    const { status, signal, stderr } = await attempt.ended;
    clearTimeout(timer);
    if (signal === null) {
      expect(status, stderr).toBe(0);
      break;
    }
    if (lifeMs > 500) storedAtKills.push((await user.report()).totals.requests);
  }

  expect(storedAtKills.filter((stored) => stored > 0 && stored < ledger.totals.requests)).not.toEqual([]);
  const by = ['--by', 'day,session,agent,model,project,branch,purpose'];
  expect(await user.report(...by)).toEqual(await clean.report(...by));
  expect((await user.report()).totals).toMatchObject(ledger.totals);
}, 300_000);
