// The delay from a client's event to a webhook, on a server that holds the whole history, and while it imports it.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, WAYS, type Way } from '../support/incidents';
import type { Bench } from './bench';
import { startNode } from './measure';
import { median, type Section, table } from './section';
import { CLI, withServer } from './server';

const RUNS = 15;
const TARGET = { seconds: 2, agents: 60 };
const PATIENCE_MS = 60_000;
/** 292 in two minutes. */
const STORM_GAP_MS = 120_000 / 292;

async function listenForNotices() {
  const arrivals: { body: string; at: number }[] = [];
  const server = createServer(async (request, response) => {
    arrivals.push({ body: await text(request), at: performance.now() });
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    about: (mark: string) => arrivals.find(({ body }) => body.includes(mark)),
    close: () => server.close().closeAllConnections(),
  };
}
type Notices = Awaited<ReturnType<typeof listenForNotices>>;

async function secondsToTell(client: Client, notices: Notices, way: Way): Promise<number> {
  // A random pause, so that the events do not fall into step with the server's timers.
  await sleep(Math.random() * 1000);
  const [session, start] = [randomUUID(), performance.now()];
  await client.compact(way, session);
  while (!notices.about(session)) {
    if (performance.now() - start > PATIENCE_MS) throw new Error(`no notification of a compaction in ${way}`);
    await sleep(10);
  }
  return (notices.about(session).at - start) / 1000;
}

/** Starts agents at the incident's pace, and gives how many there were when the notification came. */
async function agentsUntilTold(client: Client, notices: Notices, way: Way): Promise<number> {
  const [session, start] = [randomUUID(), performance.now()];
  for (let agents = 1; agents <= 292; agents += 1) {
    await client.start(way, session, `a${agents}`);
    await sleep(Math.max(0, start + agents * STORM_GAP_MS - performance.now()));
    if (notices.about(session)) return agents;
  }
  throw new Error(`no notification of a storm in ${way}`);
}

export async function benchAlerts(bench: Bench): Promise<Section> {
  const history = bench.history();
  const home = mkdtempSync(join(bench.scratch, 'alerts-'));
  const [dataDir, projects] = [join(home, 'data'), join(home, '.claude', 'projects')];
  mkdirSync(projects, { recursive: true });
  const env = { PATH: process.env.PATH, HOME: home, HARNESSMETER_DATA_DIR: dataDir };
  const notices = await listenForNotices();
  const delays = new Map<string, number[]>();
  const storms = new Map<string, number>();

  async function measure(url: string): Promise<void> {
    const client = new Client(url, projects);
    const token = readFileSync(join(dataDir, 'token'), 'utf8').trim();
    await fetch(`${url}/api/v1/channels`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify({
        name: 'Bench',
        target: { type: 'webhook', url: notices.url, secret: `whsec_${'a'.repeat(32)}` },
      }),
    });
    await startNode([CLI, 'alerts', 'set', 'compaction', 'groupSeconds=0'], env).ended;

    let importing = true;
    const imported = startNode([CLI, 'import', ...history.homes.map(({ path }) => path)], env).ended.finally(() => {
      importing = false;
    });
    const during: number[] = [];
    while (importing) during.push(await secondsToTell(client, notices, 'hooks'));
    await imported;
    delays.set('hooks, during the import', during);

    for (const way of WAYS) {
      const seconds: number[] = [];
      for (let run = 0; run < RUNS; run += 1) seconds.push(await secondsToTell(client, notices, way));
      delays.set(way, seconds);
    }
    for (const way of WAYS) storms.set(way, await agentsUntilTold(client, notices, way));
  }
  await withServer(env, [], measure, 'follow').finally(notices.close);

  const rows = [...delays].map(([way, seconds]) => [
    way,
    `${seconds.length}`,
    median(seconds).toFixed(2),
    Math.max(...seconds).toFixed(2),
    `${storms.get(way) ?? ''}`,
  ]);
  const header = ['Through', 'Compactions', 'Median s', 'Slowest s', 'Storm: agents started when told'];
  const [slowest, agents] = [Math.max(...[...delays.values()].flat()), Math.max(...storms.values())];
  return {
    text: `From sending or writing an event to the webhook's request.\n\n${table(header, rows)}`,
    targets: [
      {
        work: 'An alert reaches its webhook',
        target: `Within ${TARGET.seconds} s; a storm before ${TARGET.agents} agents`,
        measured: `${slowest.toFixed(2)} s at worst; at ${agents} agents`,
        met: slowest <= TARGET.seconds && agents < TARGET.agents,
      },
    ],
  };
}
