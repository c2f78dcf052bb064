// What earlier releases stored, as scripts/stored-data.mjs packed it. Every later release must open each of these.
import fs from 'node:fs';
import path from 'node:path';
import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { importFiles } from '@/collectors/runtime/import-files';
import { backupsIn, listKept } from '@/lib/backups/kept';
import { restoreBackup } from '@/lib/backups/restore';
import { VERSION } from '@/lib/core/version';
import { openDataFolder } from '@/lib/installation/data-folder';
import { openService } from '@/lib/service/open';
import { scratchDatabaseUrl } from './support/postgres';
import { inUtc, RELEASES, unpackRelease } from './support/releases';
import { callRoute } from './support/routes';
import { onCleanUp, scratchFolder } from './support/scratch';

const MADE_IN = '/tmp/harnessmeter-stored-data';

async function open(folder, url?: string) {
  const opened = await openService(folder, url);
  onCleanUp(opened.database.close);
  return opened;
}

test('this release has a fixture', () => {
  expect(RELEASES, `Run "node scripts/stored-data.mjs ${VERSION}".`).toContain(VERSION);
});

describe.each(RELEASES)('the data of release %s', async (release) => {
  const { root, answers } = unpackRelease(release);
  const folder = openDataFolder(path.join(root, 'data'));
  const { service, database } = await open(folder);

  /** Later releases may add fields. */
  async function expectAnswers(from, routes = Object.keys(answers)) {
    for (const route of routes) {
      expect(await callRoute(from, inUtc(route)), route).toMatchObject(answers[route]);
    }
  }

  test('opens, and gives the same reports', () => expectAnswers(service));

  test('is restored from a backup in its own schema', async () => {
    // Release 0.1.0 made none, but one is made of its data before that is migrated.
    const own = path.join(root, 'backup.ndjson.gz');
    const file = fs.existsSync(own) ? own : backupsIn(folder, (await listKept(folder))[0].name);
    const [target, databaseUrl] = [openDataFolder(scratchFolder()), await scratchDatabaseUrl()];
    await restoreBackup({ file, folder: target, databaseUrl, replace: false });
    await expectAnswers((await open(target, databaseUrl)).service);
  });

  test('reads its files again, and no total changes', async () => {
    const count = async (text: string) =>
      (await database.db.execute(sql.raw(`select from harnessmeter.${text}`))).length;
    await database.db.execute(sql`update harnessmeter.source_files set path = replace(path, ${MADE_IN}, ${root})`);
    const files = await count('source_files');
    const hasNewFacts = async () => (await count('tool_calls where result_chars is not null')) > 0;
    expect(await hasNewFacts()).toBe(release !== '0.1.0');

    const history = path.join(root, 'history');
    for (const person of fs.readdirSync(history)) await importFiles([path.join(history, person)], service, { person });
    expect(await hasNewFacts()).toBe(true);
    expect(await count('source_files')).toBe(files);
    await expectAnswers(
      service,
      Object.keys(answers).filter((route) => route.startsWith('usage')),
    );
    expect(await callRoute(service, 'tools')).toMatchObject({ totals: { calls: answers.tools.totals.calls } });
    expect(await callRoute(service, 'compactions')).toMatchObject({ total: answers.compactions.total });
  });
});
