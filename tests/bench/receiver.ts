// Every way in, acknowledged after commit, beside the same rows upserted straight into the same database.
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import grpc from '@grpc/grpc-js';
import { encodeMessage } from '@/collectors/otlp/protobuf';
import { upsertRows } from '@/db/bulk';
import { optimiseSooner } from '@/db/embedded/engine';
import type { FactKind, Facts } from '@/lib/core/facts';
import { MERGING } from '@/lib/core/merge';
import { headersOf, PROTOCOL } from '@/lib/core/protocol';
import { VERSION } from '@/lib/core/version';
import { openDataFolder } from '@/lib/installation/data-folder';
import { openService } from '@/lib/service/open';
import { tableOf } from '@/lib/store/store-facts';
import { type Bench, type Engine, type Site, withSite } from './bench';
import { factsIn, hookBody, logsBody, metricsBody, RECORDS_PER_BODY, spansBody, usageBody } from './bodies';
import { median, type Section, table } from './section';
import { freePort, OWN_URL } from './server';

const RECORDS = 100 * RECORDS_PER_BODY;
const RECORDS_PER_UPLOAD = RECORDS / 16;
const HOOKS = 1000;
const SENDERS = 4;
const LEAST_SHARE = 0.5;
const GZIP = { 'content-encoding': 'gzip' };
const GRPC_METHOD = '/opentelemetry.proto.collector.logs.v1.LogsService/Export';
const [BARE, BARE_UPLOADS, COLLECTOR] = [
  'Bare upsert',
  "Bare upsert, in a collector's batches",
  "A collector's uploads",
];
const [BARE_SPANS, SPANS] = ["Bare upsert of a span's two rows", 'OTLP spans, JSON'];

type Rates = Record<string, number>;

const asProtobuf = (json: Buffer): Buffer => Buffer.from(encodeMessage('logsRequest', JSON.parse(json.toString())));

/** Records a second. A first, shorter round warms up. */
async function rateOf<Body>(
  make: (n: number) => Body,
  send: (body: Body) => Promise<unknown>,
  perBody = RECORDS_PER_BODY,
  records = RECORDS,
): Promise<number> {
  const secondsFor = async (count: number): Promise<number> => {
    const bodies = Array.from({ length: count / perBody }, (_, n) => make(n));
    const started = performance.now();
    const sender = async () => {
      for (let body = bodies.pop(); body; body = bodies.pop()) await send(body);
    };
    await Promise.all(Array.from({ length: SENDERS }, sender));
    return (performance.now() - started) / 1000;
  };
  await secondsFor(records / 2);
  return records / (await secondsFor(records));
}

const poster =
  ({ url }: Site, path: string, more = {}) =>
  (body: Buffer) =>
    new Promise((resolve, reject) => {
      const headers = { 'content-type': 'application/json', ...more };
      const answered = (reply) =>
        text(reply).then((said) => (reply.statusCode < 300 ? resolve(said) : reject(new Error(said))));
      // A kept connection would have timed out while the bodies were made.
      request(url + path, { method: 'POST', headers, agent: false }, answered)
        .on('error', reject)
        .end(body);
    });

/** Gives the rate of one way in, on a new installation. */
type Way = (site: Site) => Promise<number>;

/** Stores the kinds of fact of which each record makes one. */
const bareUpsert =
  (make: () => Facts, kinds: FactKind[], perBatch = RECORDS_PER_BODY): Way =>
  async ({ env }) => {
    optimiseSooner();
    const { database } = await openService(openDataFolder(env.HARNESSMETER_DATA_DIR), env.HARNESSMETER_DATABASE_URL);
    const upsert = (facts: Facts) =>
      Promise.all(kinds.map((kind) => upsertRows(database.db, tableOf(kind), MERGING[kind].key, facts[kind])));
    return rateOf(make, upsert, perBatch).finally(() => database.close());
  };

function served(measure: Way, options: string[] = [], expected = 1.5 * RECORDS): Way {
  const checked = async (site: Site): Promise<number> => {
    const rate = await measure(site);
    const { totals } = JSON.parse((await site.run('report', '--format', 'json')).output);
    if (totals.requests !== expected) throw new Error(`The server stored ${totals.requests} of ${expected} requests.`);
    return rate;
  };
  return (site) => site.serving(() => checked(site), options);
}

const posted = (path: string, make: () => Buffer, headers = {}): Way =>
  served((site) => rateOf(make, poster(site, path, headers)));

async function overGrpc(port: number): Promise<number> {
  const client = new grpc.Client(`127.0.0.1:${port}`, grpc.credentials.createInsecure(), {
    'grpc.enable_http_proxy': 0,
  });
  const same = (bytes: Buffer) => bytes;
  const call = (body: Buffer) =>
    new Promise((resolve, reject) =>
      client.makeUnaryRequest(GRPC_METHOD, same, same, body, (error) => (error ? reject(error) : resolve(undefined))),
    );
  return rateOf(() => asProtobuf(logsBody()), call).finally(() => client.close());
}

async function uploads(site: Site): Promise<number> {
  const key = (await site.run('admin', 'key', 'bench')).output.trim();
  const collector = headersOf({ protocol: PROTOCOL, version: VERSION, machine: 'bench-machine', machineName: 'bench' });
  const post = poster(site, '/api/v1/facts', { authorization: `Bearer ${key}`, ...GZIP, ...collector });
  const upload = () => gzipSync(JSON.stringify({ facts: factsIn(logsBody(RECORDS_PER_UPLOAD)) }));
  return rateOf(upload, post, RECORDS_PER_UPLOAD);
}

const WAYS: Record<string, Way> = {
  [BARE]: bareUpsert(() => factsIn(logsBody()), ['requests']),
  'OTLP logs, JSON': posted('/v1/logs', () => logsBody()),
  'OTLP logs, JSON with gzip': posted('/v1/logs', () => gzipSync(logsBody()), GZIP),
  'OTLP logs, protobuf': posted('/v1/logs', () => asProtobuf(logsBody()), { 'content-type': 'application/x-protobuf' }),
  'OTLP logs, gRPC': async (site) => {
    const port = await freePort();
    return served(() => overGrpc(port), ['--grpc-port', String(port)])(site);
  },
  'Raw usage': posted('/api/v1/requests', usageBody),
  'Metrics, which are only counted': served((site) => rateOf(metricsBody, poster(site, '/v1/metrics')), [], 0),
  'Hooks, one to a request': served(
    (site) => rateOf(hookBody, poster(site, '/api/v1/hooks/claude-code'), 1, HOOKS),
    [],
    0,
  ),
  [BARE_SPANS]: bareUpsert(() => factsIn(spansBody(), 'traces'), ['requests', 'aliases']),
  [SPANS]: posted('/v1/traces', spansBody),
  [BARE_UPLOADS]: bareUpsert(() => factsIn(logsBody(RECORDS_PER_UPLOAD)), ['requests'], RECORDS_PER_UPLOAD),
  [COLLECTOR]: served(uploads, ['--public-url', OWN_URL]),
};

/** Each way starts empty, as the bare upsert does. They take turns, so that a busy minute slows them all alike. */
async function measureEngine(bench: Bench, engine: Engine): Promise<Rates> {
  const rounds: Rates[] = Array.from({ length: bench.runs }, () => ({}));
  for (const rates of rounds)
    for (const [name, way] of Object.entries(WAYS)) rates[name] = await withSite(bench, engine, way);
  return Object.fromEntries(Object.keys(WAYS).map((name) => [name, median(rounds.map((rates) => rates[name]))]));
}

/** Each way is compared with the bare upsert that is listed last before it. */
function shareOf(rates: Rates, way: string): number {
  const ways = Object.keys(WAYS);
  const bare = ways.slice(0, ways.indexOf(way) + 1).findLast((name) => name.startsWith(BARE));
  return rates[way] / rates[bare];
}

export async function benchReceivers(bench: Bench): Promise<Section> {
  const measured: [string, Rates][] = [];
  for (const engine of bench.engines) measured.push([engine.name, await measureEngine(bench, engine)]);
  const ways = Object.keys(WAYS);
  const rows = ways.map((way) => [
    way,
    ...measured.flatMap(([, rates]) => [
      Math.round(rates[way]).toLocaleString('en-US'),
      shareOf(rates, way).toFixed(2),
    ]),
  ]);
  const header = ['Way in', ...measured.flatMap(([name]) => [`Records a second, ${name}`, '× bare'])];
  const targets = measured.flatMap(([name, rates]) =>
    Object.entries({ OTLP: ways.filter((way) => way.startsWith('OTLP')), Collector: [COLLECTOR] }).map(
      ([what, own]) => {
        const shares = own.map((way) => shareOf(rates, way));
        const range = [...new Set([Math.min(...shares), Math.max(...shares)].map((share) => share.toFixed(2)))];
        return {
          work: `${what} ingest, ${name}`,
          target: `At least ${LEAST_SHARE} × a bare upsert's rate`,
          measured: `${range.join(' to ')} ×`,
          met: Math.min(...shares) >= LEAST_SHARE,
        };
      },
    ),
  );
  const method = `${SENDERS} senders post ${RECORDS.toLocaleString('en-US')} records, ${RECORDS_PER_BODY} to a body, or ${RECORDS_PER_UPLOAD} from a collector. The median of ${bench.runs} runs, each on a new database.`;
  return { text: `${method}\n\n${table(header, rows)}`, targets };
}
