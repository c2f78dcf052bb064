import fs from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { importFiles } from '@/collectors/runtime/import-files';
import { rowsOf } from '@/db/client';
import { framed } from '@/lib/backups/format';
import { backupsIn, dailyIsDue, listKept, rotate } from '@/lib/backups/kept';
import { restoreBackup } from '@/lib/backups/restore';
import { writeWhole } from '@/lib/backups/write';
import { openDataFolder } from '@/lib/installation/data-folder';
import { openService } from '@/lib/service/open';
import { dumpOf } from '../../support/dump';
import { Installation } from '../../support/installation';
import { scratchDatabaseUrl } from '../../support/postgres';
import { fixture } from '../../support/samples';
import { scratchFolder, writeFile } from '../../support/scratch';
import { batchOf, testService } from '../../support/service';

const HOUR = 3_600_000;
const source = await testService();
await source.load(fixture('basic'), fixture('subagents'));
await source.service.derive();
await source.service.addSilence({ matchers: { kind: 'budget' }, comment: 'a "b" \\ \u2028 🙂 NULL', minutes: 60 });
await source.rows('update harnessmeter.source_files set modified_at = 9007199254740993 where lines > 30');
await source.service.decide({ kind: 'skill', name: 'changelog', action: 'keep' });
const file = await source.service.backUp();
const stored = await dumpOf(source.database.db);
const bytes = fs.readFileSync(file);
const lines = gunzipSync(bytes).toString().trimEnd().split('\n');

const target = { folder: openDataFolder(scratchFolder()), databaseUrl: await scratchDatabaseUrl(), replace: false };
async function inTarget(work) {
  const { service, database } = await openService(target.folder, target.databaseUrl);
  return work(database.db, service).finally(database.close);
}

const fileOf = (content: Buffer | string) => writeFile(path.join(scratchFolder(), 'backup'), content);
/** A sound file, with other content. */
async function rewritten(header: object, body = lines.slice(1, -1)) {
  let text = '';
  for await (const part of framed({ ...JSON.parse(lines[0]), ...header }, [`${body.join('\n')}\n`])) text += part;
  return fileOf(gzipSync(text));
}

test('a backup is private, and a restore gives every row of every table back', async () => {
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  // What a server writes by starting is no data.
  await inTarget((_db, service) => service.inviteFirstAdmin('lead-1').then(() => service.derive()));
  await restoreBackup({ ...target, file });
  await inTarget(async (db, service) => {
    expect(await dumpOf(db)).toEqual(stored);
    await service.decide({ kind: 'skill', name: 'changelog', action: 'keep' });
  });
});

test('the folder carries on as the one that made the backup, so its files are listed once', async () => {
  target.folder = openDataFolder(target.folder.path);
  await inTarget(async (db, service) => {
    await importFiles([fixture('basic'), fixture('subagents')], service, { person: 'tester' });
    const { source_files, machines, usage_slots } = await service.settle().then(() => dumpOf(db));
    expect([source_files.length, machines, usage_slots]).toEqual([
      stored.source_files.length,
      stored.machines,
      stored.usage_slots,
    ]);
  });
});

test('whatever is wrong with a file, it is named and nothing changes', async () => {
  const before = await inTarget(dumpOf);
  const flipped = Buffer.from(bytes);
  flipped[bytes.length >> 1] ^= 1;
  const twice = lines.findLast((line) => line.includes('"outcome"') && line.includes('"claim"'));
  const faults: [string, RegExp][] = [
    [fileOf(bytes.subarray(0, bytes.length >> 1)), /cut short/],
    [fileOf(bytes.subarray(0, -1)), /cut short/],
    [fileOf(''), /cut short/],
    [fileOf(gzipSync(`${lines.slice(0, -1).join('\n')}\n`)), /cut short/],
    [fileOf(flipped), /damaged/],
    [fileOf(gzipSync(`${lines.with(0, '{"harnessmeterBackup":{"toString":0}}').join('\n')}\n`)), /damaged/],
    [fileOf(gzipSync(`${lines.toSpliced(40, 1).join('\n')}\n`)), /damaged/],
    [fileOf('select 1;'), /not a Harnessmeter backup/],
    [fileOf(gzipSync('{"a":1}\n')), /not a Harnessmeter backup/],
    [scratchFolder(), /not a Harnessmeter backup/],
    [path.join(scratchFolder(), 'none'), /does not exist/],
    [await rewritten({ schema: Date.UTC(2100, 0), release: '9.0.0' }), /newer Harnessmeter \(9\.0\.0\)/],
    [await rewritten({ harnessmeterBackup: 2 }), /newer Harnessmeter/],
    // Only the database can refuse this one, after most tables were filled.
    [
      await rewritten(
        {},
        lines.slice(1, -1).flatMap((line) => (line === twice ? [line, line] : line)),
      ),
      /duplicate key.*Nothing was changed/,
    ],
  ];
  for (const [bad, message] of faults) {
    await expect(restoreBackup({ ...target, file: bad, replace: true })).rejects.toThrow(message);
  }
  await expect(restoreBackup({ ...target, file })).rejects.toThrow(/already holds data.*--replace/);
  expect(await inTarget(dumpOf)).toEqual(before);
});

test('replacing keeps a backup of what was there', async () => {
  const before = await inTarget(dumpOf);
  const { replaced } = await restoreBackup({ ...target, file, replace: true });
  expect(await inTarget(dumpOf)).toEqual(stored);
  await restoreBackup({ ...target, file: replaced, replace: true });
  expect(await inTarget(dumpOf)).toEqual(before);
});

test('a backup shows one moment, while ingest goes on', async () => {
  const [{ machine }] = await source.rows('select machine from harnessmeter.machines');
  const event = { thread: '', claim: 0, detailClaim: 0, at: Date.now(), branch: null, model: null };
  const signal = { ...event, kind: 'prompt', code: null, subject: null, amount: null, unkeyed: null };
  const write = (n: number) =>
    source.service.ingest({
      ...batchOf({ signals: Array.from({ length: 200 }, (_, i) => ({ ...signal, id: `${n}-${i}`, session: 'busy' })) }),
      receipts: [{ client: 'busy', channel: 'logs', reason: '', records: 200 }],
    });
  const counts = sql`select (select count(*)::int from harnessmeter.signals where session = 'busy') as events,
    (select records::int from harnessmeter.receipts where client = 'busy' and machine = ${machine}) as counted`;

  await write(0);
  let [written, isReading] = [1, false];
  const writing = (async () => {
    while (!isReading && written < 100) await write(written++);
  })();
  const seen = await source.database.snapshot(async (tx) => {
    isReading = true;
    const first = await rowsOf(tx, counts);
    // This would never end if the read held the one connection.
    await writing.then(() => write(written));
    expect(await rowsOf(tx, counts)).toEqual(first);
    return first[0];
  });
  expect(seen.events).toBeGreaterThanOrEqual(200);
  expect(seen.events).toBe(seen.counted);
});

test('the data folder keeps three daily backups, and leaves other files alone', async () => {
  const folder = openDataFolder(scratchFolder());
  expect([await dailyIsDue(folder, Date.now()), await dailyIsDue(folder, Date.now() + 2 * HOUR)]).toEqual([
    false,
    true,
  ]);
  const names = [1, 2, 3, 4].map((day) => `2026-12-0${day}T090000.000Z-daily.ndjson.gz`);
  const others = ['2026-01-01T090000.000Z-before-migration.ndjson.gz', 'mine.gz'];
  for (const name of [...names, ...others, `${names[0]}.1.partial`]) writeFile(backupsIn(folder, name), '');
  await rotate(folder);
  expect(fs.readdirSync(backupsIn(folder)).sort()).toEqual([...names.slice(1), ...others].sort());
  const last = Date.parse((await listKept(folder))[0].at);
  expect([await dailyIsDue(folder, last + 23 * HOUR), await dailyIsDue(folder, last + 24 * HOUR)]).toEqual([
    false,
    true,
  ]);
});

test('backups that a wrong clock dated in the future neither hasten nor crowd out later ones', async () => {
  const folder = openDataFolder(scratchFolder());
  const today = `${new Date().toISOString().replaceAll(':', '')}-daily.ndjson.gz`;
  for (const name of [today, ...[1, 2, 3].map((day) => `2059-01-0${day}T090000.000Z-daily.ndjson.gz`)])
    writeFile(backupsIn(folder, name), '');
  await rotate(folder);
  expect(fs.readdirSync(backupsIn(folder))).toContain(today);
  expect(await dailyIsDue(folder, Date.now())).toBe(false);
});

test('writing a file clears away what a killed attempt at it left, and no other', async () => {
  const folder = scratchFolder();
  for (const name of ['a.gz.0123abcd.partial', 'b.gz.0123abcd.partial']) writeFile(path.join(folder, name), '');
  await writeWhole(path.join(folder, 'a.gz'), (draft) => pipeline(['text'], draft));
  expect(fs.readdirSync(folder).sort()).toEqual(['a.gz', 'b.gz.0123abcd.partial']);
});

describe.skipIf(source.databaseUrl)('the embedded database', () => {
  const own = new Installation();

  test('is restored even when it is too damaged to open, and the wreck is kept', async () => {
    writeFile(path.join(own.dataDir, 'database', 'left'), 'over');
    expect(await own.attempt('restore', file)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/cannot be read.*--replace/),
    });
    const kept = (await own.run('restore', file, '--replace')).stderr.match(/is in (\S+)\.\n/)[1];
    expect(fs.readdirSync(kept)).toEqual(['left']);
  });

  test('finishes a restore that was killed between its renames, and is backed up daily by import', async () => {
    fs.renameSync(path.join(own.dataDir, 'database'), path.join(own.dataDir, 'database.restored'));
    fs.utimesSync(path.join(own.dataDir, 'machine'), 0, 0);
    await own.run('import', fixture('basic'));
    expect((await own.report()).totals).toEqual(await source.totals());
    expect(await listKept({ path: own.dataDir })).toMatchObject([{ reason: 'daily' }]);
  });

  test('is backed up while it serves, and is not restored then', async () => {
    const server = await own.serve('--no-watch');
    const made = path.join(own.home, 'backup');
    await own.run('backup', made);
    expect(await own.attempt('restore', made, '--replace')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Stop it first'),
    });
    await server.stop();
    expect(fs.statSync(made).mode & 0o777).toBe(0o600);
    await restoreBackup({ ...target, file: made, replace: true });
    expect((await inTarget(dumpOf)).requests).toEqual(stored.requests);
  });

  test('is not backed up over a file that is no backup', async () => {
    const notes = fileOf('notes');
    expect(await own.attempt('backup', notes)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('not a backup'),
    });
    expect(fs.readFileSync(notes, 'utf8')).toBe('notes');
  });
});

describe.runIf(source.databaseUrl)('a Postgres server', () => {
  test('is not restored under a running server, which stops once a newer release has migrated it', async () => {
    const own = new Installation({ HARNESSMETER_DATABASE_URL: source.databaseUrl });
    const server = await own.serve('--no-watch');
    const restoring = restoreBackup({ ...target, file, databaseUrl: source.databaseUrl, replace: true });
    await expect(restoring).rejects.toThrow(/is using this database/);

    await source.rows(`insert into harnessmeter.migrations values (${Date.UTC(2100, 0)}, 'future')`);
    await expect(source.service.ingest(batchOf({}))).rejects.toThrow(/newer Harnessmeter/);
    const refusal = { status: 1, stderr: expect.stringMatching(/newer Harnessmeter than this one.*Upgrade this one/) };
    expect(await server.ended).toMatchObject(refusal);
    expect(await own.attempt('report')).toMatchObject(refusal);
    expect(await own.attempt('backup', path.join(own.home, 'backup'))).toMatchObject(refusal);
  });
});
