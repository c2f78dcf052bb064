import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { spoolEvent, spoolIn, trimSpool } from '@/collectors/runtime/spool';
import { drainSpool } from '@/collectors/runtime/spool-drain';
import { spooledFiles } from '../../support/hooks';
import { Installation } from '../../support/installation';
import { scratchFolder } from '../../support/scratch';

function addCompactions(folder: string, howMany: number, since = Date.now()) {
  for (let index = 0; index < howMany; index++) {
    const payload = { hook_event_name: 'PostCompact', session_id: `s${index}` };
    spoolEvent(spoolIn(folder), { client: 'claude-code', channel: 'hooks' }, payload, since + index);
  }
}

async function drain(folder: string, ingest = vi.fn(async (_batch) => {})) {
  await drainSpool(spoolIn(folder), { ingest }, { person: 'tester' });
  return ingest.mock.calls.map(([batch]) => batch);
}

const tally = ({ receipts }) => Object.fromEntries(receipts.map(({ reason, records }) => [reason, records]));

test('a file stays until its facts are acknowledged, and gives the same facts when read again', async () => {
  const folder = scratchFolder();
  addCompactions(folder, 3);
  const failing = vi.fn((_batch) => Promise.reject(new Error('the database is away')));
  await expect(drain(folder, failing)).rejects.toThrow('away');
  expect(spooledFiles(folder)).toHaveLength(3);

  const [batch] = await drain(folder);
  expect(batch).toEqual(failing.mock.calls[0][0]);
  expect(batch.facts.compactions.map(({ timed }) => timed)).toEqual([true, true, true]);
  expect(await drain(folder)).toEqual([]);
});

test('damaged files are counted and block nothing, and only an old draft is removed', async () => {
  const folder = scratchFolder();
  addCompactions(folder, 5);
  const [cut, empty, impossible, replaced] = spooledFiles(folder);
  fs.truncateSync(cut, 20);
  fs.truncateSync(empty, 0);
  fs.writeFileSync(impossible, JSON.stringify({ id: 'a', at: -5, payload: {} }));
  fs.rmSync(replaced);
  fs.mkdirSync(replaced);
  const drafts = [Date.now() - 7_200_000, Date.now()].map((at) => `${at}-a.claude-code.hooks.json.draft`);
  for (const draft of drafts) fs.writeFileSync(path.join(spoolIn(folder), draft), '{');

  const [batch] = await drain(folder);
  expect(tally(batch)).toEqual({ 'a damaged spool file': 3, 'a missing or impossible time': 1, '': 1 });
  expect(fs.readdirSync(spoolIn(folder))).toEqual([drafts[1]]);
});

test('a full spool loses its oldest events, and says how many', async () => {
  const folder = scratchFolder();
  addCompactions(folder, 10, Date.now() - 1000);
  trimSpool(spoolIn(folder), 3);
  const [batch] = await drain(folder);
  expect(batch.facts.compactions.map(({ session }) => session)).toEqual(['s7', 's8', 's9']);
  expect(tally(batch)).toEqual({ '': 3, 'thrown away because the spool was full': 7 });
});

test('import drains it with no history or server, and serve drains it even with --no-watch', async () => {
  const user = new Installation();
  addCompactions(user.dataDir, 1200);
  expect((await user.run('import')).stderr).toContain('1,200 hook events');
  await user.serve('--no-watch');
  addCompactions(user.dataDir, 2);
  await vi.waitUntil(() => spooledFiles(user.dataDir).length === 0, { timeout: 20_000 });
  expect((await user.get('compactions')).total).toBe(1202);
});
