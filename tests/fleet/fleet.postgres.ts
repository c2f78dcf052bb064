// Real collectors, two servers and a Postgres of its own. FLEET_COLLECTORS=50 is the full run of docs/measurements.md.
import fs from 'node:fs';
import path from 'node:path';
import postgres from 'postgres';
import { expect, test, vi } from 'vitest';
import { importFiles } from '@/collectors/runtime/import-files';
import { sumOf } from '@/lib/core/collections';
import { generateHistory } from '@/lib/demo/generate';
import { openDataFolder } from '@/lib/installation/data-folder';
import { Laptop } from '../support/laptop';
import { freePort } from '../support/ports';
import { databaseOn } from '../support/postgres';
import { httpReceiver } from '../support/receivers';
import { scratchFolder, writeFile } from '../support/scratch';
import { query, testService } from '../support/service';
import { TeamServer } from '../support/team';
import { line } from '../support/transcripts';
import { startBalancer } from './balancer';
import { ownPostgres } from './own-postgres';

const COLLECTORS = Number(process.env.FLEET_COLLECTORS ?? 3);
const SEED = Number(process.env.TEST_SEED ?? 20270102);
const PARTS = 3;
const PATIENCE = { timeout: 600_000, interval: 250 };

const { homes, ledger } = generateHistory(scratchFolder(), {
  seed: SEED,
  now: Date.UTC(2026, 11, 18),
  days: 8,
  people: COLLECTORS,
});

/** Each transcript grows by a third, mostly cut in the middle of a line. */
function growHistory(laptop: Laptop, home: string, part: number) {
  for (const name of fs.readdirSync(home, { recursive: true, encoding: 'utf8' })) {
    if (!fs.statSync(path.join(home, name)).isFile()) continue;
    const [bytes, target] = [fs.readFileSync(path.join(home, name)), path.join(laptop.home, '.claude', name)];
    const grows = name.endsWith('.jsonl');
    if (part === 0) writeFile(target, grows ? '' : bytes);
    if (grows) fs.appendFileSync(target, bytes.subarray(...[part, part + 1].map((n) => (bytes.length * n) / PARTS)));
  }
}

/** What one process finds in the same history, with nothing going wrong. */
async function alertsOfOneImport(url: string) {
  const { service } = await testService(url);
  for (const home of homes) await importFiles([home.path], service, { person: home.person });
  return (await service.alerts(query())).rows;
}

const named = (alerts: object[]) =>
  alerts.flatMap(({ kind, session, count }) => (session ? [`${kind} ${session} ${count}`] : [])).sort();

test(`${COLLECTORS} collectors outlast a killed server and a killed database`, { timeout: 3_600_000 }, async () => {
  const database = await ownPostgres();
  const ports = [await freePort(), await freePort()];
  const [balancer, receiver] = [await startBalancer(ports, SEED), await httpReceiver()];
  // Named after their ports, so that the database can say which server is in the middle of something.
  for (const port of ports) await database.rows(`create role "${port}" login superuser`);
  const servers = ports.map(
    (port) =>
      new TeamServer({
        HARNESSMETER_DATABASE_URL: database.url.replace('postgres@', `${port}@`),
        HARNESSMETER_ALLOW_TARGETS: '127.0.0.1',
      }),
  );
  const serve = (n: number) => servers[n].serveTeam(ports[n], '--public-url', balancer.url);
  fs.cpSync(openDataFolder(servers[0].dataDir).path, servers[1].dataDir, { recursive: true });
  const running = await Promise.all([serve(0), serve(1)]);

  const [first] = servers;
  const admin = await first.firstAdmin();
  await first.api(admin, 'POST', 'channels', receiver.channel);
  const keys = [];
  for (const { person } of homes) {
    const member = await first.addPerson(admin, person);
    keys.push((await first.api(member, 'POST', 'keys', { name: 'laptop', scope: 'ingest' })).key);
  }
  const laptops = homes.map(() => new Laptop());
  const enrol = ['connect', '--server', balancer.url, '--all', '--no-start'];
  await Promise.all(
    laptops.map(async (each, n) => each.run(...enrol, '--key', keys[n], '--port', `${await freePort()}`)),
  );

  /** More history, and on each laptop a compaction that is new enough to notify. */
  const live = [];
  function work(part: number) {
    for (const [n, laptop] of laptops.entries()) {
      growHistory(laptop, homes[n].path, part);
      const compaction = { subtype: 'compact_boundary', compactMetadata: { trigger: 'auto' } };
      live.push(`live-${n}-${part}`);
      laptop.record(live.at(-1), '/work/shop', [
        line('system', { ...compaction, timestamp: new Date().toISOString() }),
      ]);
    }
  }

  /** Stops uploads after their events are written and before they commit, so that a kill always lands inside one. */
  async function midUpload(part: number, kill: (server: number) => Promise<unknown>) {
    const holder = postgres(database.url, { max: 1, onnotice: () => {} });
    await holder.unsafe('begin; lock table harnessmeter.stale_sessions in share mode');
    work(part);
    const stuck = `select usename as port from pg_stat_activity
      where wait_event = 'relation' and query like 'insert into %stale_sessions%'`;
    const { port } = await vi.waitUntil(async () => (await database.rows(stuck))[0], PATIENCE);
    await kill(ports.indexOf(Number(port)));
    await holder.end({ timeout: 0 });
  }
  const acknowledged = () => balancer.uploads.acknowledged[0] + balancer.uploads.acknowledged[1];
  async function untilMoreUploads() {
    const goal = acknowledged() + Math.ceil(COLLECTORS / 3);
    await vi.waitUntil(() => acknowledged() >= goal, PATIENCE);
  }
  const statuses = (route: string) =>
    Promise.all(servers.map(async (server) => (await server.call({}, 'GET', `/api/v1/${route}`)).status));

  const since = performance.now();
  work(0);
  const collectors = laptops.map((laptop) => laptop.start('collect'));
  await untilMoreUploads();

  let killed: number;
  await midUpload(1, (server) => {
    killed = server;
    return running[server].stop('SIGKILL');
  });
  running[killed] = await serve(killed);
  await untilMoreUploads();

  await midUpload(2, database.kill);
  expect(await statuses('ready')).toEqual([503, 503]);
  await database.start();
  await expect.poll(() => statuses('ready'), PATIENCE).toEqual([200, 200]);

  const totalsOn = async (server: TeamServer) => (await server.api(admin, 'GET', 'usage')).totals;
  await expect.poll(() => totalsOn(first), { ...PATIENCE, interval: 1000 }).toMatchObject(ledger.totals);
  const messages = () => [...new Map(receiver.posts.map((post) => [post.headers['webhook-id'], post.json])).values()];
  const firing = () =>
    messages().flatMap(({ type, data }) => (type === 'alert.firing' && data.kind === 'compaction' ? data.details : []));
  const toldOf = () => sumOf(firing(), ({ total }) => total);
  await vi.waitUntil(() => toldOf() >= live.length, PATIENCE);
  const seconds = Math.round((performance.now() - since) / 1000);

  // Nothing has ended but what was killed, and nothing more is on its way.
  for (const { status, stderr } of await Promise.all(collectors.map(({ stop }) => stop())))
    expect(status, stderr).toBe(0);
  await Promise.all(laptops.map((laptop) => vi.waitFor(() => laptop.run('collect', '--once'), PATIENCE)));
  await expect.poll(async () => (await first.api(admin, 'GET', 'deliveries?state=pending')).total, PATIENCE).toBe(0);

  await database.rows('create database reference');
  const expected = named(await alertsOfOneImport(databaseOn(database.url, 'reference')));
  expect(expected.length).toBeGreaterThan(0);
  for (const server of servers) {
    const { totals, rows } = await server.api(admin, 'GET', 'usage?by=person');
    expect(totals).toMatchObject({ ...ledger.totals, costUsd: expect.closeTo(ledger.costUsd, 5) });
    expect(Object.fromEntries(rows.map((row) => [row.person, row]))).toMatchObject(ledger.byPerson);
    const alerts = named((await server.api(admin, 'GET', 'alerts?limit=1000')).rows);
    expect(alerts).toEqual([...expected, ...live.map((session) => `compaction ${session} 1`)].sort());
  }
  expect(
    await database.rows('select from harnessmeter.alerts group by rule, subject having count(*) > 1'),
  ).toHaveLength(0);
  // A message lists at most 50 of the alerts that it counts.
  const listed = firing().flatMap(({ alerts }) => alerts.map(({ session }) => session));
  expect([toldOf(), listed.length]).toEqual([live.length, new Set(listed).size]);
  expect(live).toEqual(expect.arrayContaining(listed));
  // Only a message that was on its way during one of the two kills may arrive again, under the same id.
  const repeats = receiver.posts.length - messages().length;
  expect(repeats).toBeLessThanOrEqual(2);
  for (const each of running) expect((await each.stop()).status, each.output.stderr).toBe(0);

  const { requests } = ledger.totals;
  const alerts = { ofHistory: expected.length, live: live.length, messages: messages().length, repeats };
  console.log(
    JSON.stringify({ seed: SEED, seconds, requests, sessions: ledger.sessions, uploads: balancer.uploads, alerts }),
  );
});
