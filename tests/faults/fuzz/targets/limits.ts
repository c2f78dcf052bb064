// Bodies past each limit, on every route that takes one. Each must be refused quickly, in words that name the limit.
import assert from 'node:assert';
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import * as grpc from '@grpc/grpc-js';
import protobuf from 'protobufjs/light.js';
import type { Api } from '../api';
import type { Target } from '../target';
import { type Sample, samplesFor } from './bodies';
import { grpcExporter } from './telemetry';

const MIB = 2 ** 20;
const SPACES = Buffer.alloc(MIB, ' ');
/** The members of a gzip file add up, so this is 500 MiB in half a megabyte. */
const BOMB = Buffer.concat(Array(500).fill(gzipSync(SPACES)));
const PROTOBUF = { 'content-type': 'application/x-protobuf' };

type Destination = Pick<Sample, 'method' | 'route' | 'caller'>;

interface Excess {
  /** Without one, spaces are sent until the answer comes. */
  body?: Buffer | string;
  headers?: object;
  names: RegExp;
  status?: number;
}

async function expectRefusal(api: Api, { method, route, caller }: Destination, excess: Excess) {
  const { body, names, status = 413 } = excess;
  const url = api.address.url + (route.startsWith('/') ? route : `/api/v1/${route}`);
  const headers = { 'content-type': 'application/json', ...api.address.callers[caller], ...excess.headers };
  const sending = request(url, { method, headers, agent: false });
  let answered = false;
  const replied = once(sending, 'response').finally(() => {
    answered = true;
  });
  // The refusal has to come without the end of the body.
  if (body) sending.end(body);
  else
    for (let mib = 0; !answered && mib < 256; mib += 1)
      await Promise.race([replied, new Promise((done) => sending.write(SPACES, done))]);
  const [reply] = (await replied) as [IncomingMessage];
  const said = await text(reply);
  sending.on('error', () => {}).destroy();
  assert(
    reply.statusCode === status && names.test(said),
    `${method} ${route}: ${reply.statusCode} ${said.slice(0, 200)}`,
  );
  await api.demand('GET', 'health');
  return false;
}

const limitOf = (route: string) =>
  route.startsWith('/api/auth/')
    ? /8 KiB/
    : /^(\/v1\/|hooks|requests|facts|inventories|scans|harness-f|bill-exports)/.test(route)
      ? /64 MiB/
      : /1 MiB/;

const OTLP = ['logs', 'traces', 'metrics'].map((signal) => ({
  method: 'POST',
  route: `/v1/${signal}`,
  caller: 'operator',
}));

const everyRoute = (cases: number | undefined, excessFor: (route: string) => Excess): Target => ({
  cases,
  async prepare({ api, folder }) {
    // A key would be throttled long before the last of these.
    const samples = (await samplesFor(api, folder)).map((each) => ({
      ...each,
      caller: each.caller.replace('collector', 'operator'),
    }));
    const routes = [
      ...new Map([...samples, ...OTLP].map((each) => [`${each.method} ${each.route}`, each as Destination])).values(),
    ];
    return routes.map((destination) => () => expectRefusal(api, destination, excessFor(destination.route)));
  },
});

const times = (count: number, item: string) => `[${`${item},`.repeat(count)}${item}]`;

/** Each field number wraps what follows it. */
function wrapped(fields: number[], content: Uint8Array) {
  const wrap = (inner: Uint8Array, field: number) =>
    protobuf.Writer.create()
      .uint32((field << 3) | 2)
      .bytes(inner)
      .finish();
  return Buffer.from(fields.reduceRight(wrap, content));
}

const emptyRecords = (count: number) => wrapped([1, 2], Buffer.alloc(2 * count, Buffer.from([0x12, 0])));
const deepLogBody = () => wrapped([1, 2, 2, 5, ...Array(2000).fill([5, 1]).flat()], Buffer.alloc(0));

/** Within the size limit, but millions of records, or of mistakes. */
const FLOODS: [route: string, caller: Sample['caller'], () => Excess][] = [
  ['/v1/logs', 'operator', () => ({ body: `{"resourceLogs":${times(2.1e6, '{}')}}`, names: /4 million parts/ })],
  [
    '/v1/logs',
    'operator',
    () => ({
      body: `{"resourceLogs":[{"scopeLogs":[{"logRecords":${times(1.9e6, '{}')}}]}]}`,
      names: /100,000 records/,
    }),
  ],
  [
    '/v1/logs',
    'operator',
    () => ({
      body: wrapped([1, 2, 2], Buffer.alloc(8.2e6, Buffer.from([0x32, 0]))),
      headers: PROTOBUF,
      names: /4 million parts/,
    }),
  ],
  ['/v1/traces', 'operator', () => ({ body: emptyRecords(3.9e6), headers: PROTOBUF, names: /100,000 records/ })],
  ['/v1/logs', 'operator', () => ({ body: deepLogBody(), headers: PROTOBUF, names: /nested over 100 deep/ })],
  ['requests', 'collector', () => ({ body: times(3.9e6, '0'), names: /100,000 records/ })],
  ['hooks/codex', 'collector', () => ({ body: `{"a":${times(4e6, '0')}}`, names: /4 million parts/ })],
  ['facts', 'collector', () => ({ body: `{"facts":{"requests":${times(1.9e6, '{}')}}}`, names: /20,000 facts/ })],
  [
    'facts',
    'operator',
    () => ({ body: `{"facts":{"requests":${times(1.9e6, '{}')}}}`, names: /not valid/, status: 400 }),
  ],
  [
    'inventories',
    'collector',
    () => ({
      body: `{"scope":"user","project":null,"person":null,"machine":"a","folder":"a","scannedAt":1800000000000,"commit":null,"branch":null,"defaultBranch":null,"complete":true,"components":[{"kind":"skill","name":"a","aliases":${times(3.9e6, '""')}}]}`,
      names: /aliases/,
      status: 400,
    }),
  ],
  [
    'scans',
    'operator',
    () => ({ body: `{"readerVersion":1,"roots":${times(3.9e6, '""')}}`, names: /roots/, status: 400 }),
  ],
  ['bill-exports', 'admin', () => ({ body: JSON.stringify({ text: ' '.repeat(21 * MIB) }), names: /20 MiB/ })],
  [
    'bill-exports',
    'admin',
    () => ({
      body: JSON.stringify({
        text: `Date,Model,Input (w/ Cache Write),Input (w/o Cache Write),Cache Read,Output Tokens${'\n'.repeat(19 * MIB)}`,
      }),
      names: /lines/,
    }),
  ],
  [
    'bill-exports',
    'admin',
    () => ({
      body: JSON.stringify({
        text: `Date,Model,Input (w/ Cache Write),Input (w/o Cache Write),Cache Read,Output Tokens\n${','.repeat(19 * MIB)}`,
      }),
      names: /cells/,
    }),
  ],
];

const floods: Target = {
  cases: 4,
  prepare: ({ api }) =>
    FLOODS.map(
      ([route, caller, excess]) =>
        () =>
          expectRefusal(api, { method: 'POST', route, caller }, excess()),
    ),
};

const overGrpc: Target = {
  prepare({ api }) {
    const refused = (options: grpc.ClientOptions, make: () => Buffer, names: RegExp) => async () => {
      const refusal = await grpcExporter(api.address, options)('logs', make());
      assert.match(refusal?.details ?? 'accepted', names);
      await api.demand('GET', 'health');
      return false;
    };
    const tooLarge = () => Buffer.alloc(65 * MIB);
    return [
      refused({}, tooLarge, /67108864/),
      refused({ 'grpc.default_compression_algorithm': grpc.compressionAlgorithms.gzip }, tooLarge, /67108864/),
      refused({}, deepLogBody, /nested over 100 deep/),
      refused({}, () => emptyRecords(100_001), /100,000 records/),
    ];
  },
};

export const LIMITS = {
  'too-large': everyRoute(undefined, (route) => ({ headers: { 'content-length': 2 ** 30 }, names: limitOf(route) })),
  'too-large-chunked': everyRoute(8, (route) => ({ names: limitOf(route) })),
  'too-large-unzipped': everyRoute(8, (route) => ({
    // As sent, it is within the limit.
    body: route.startsWith('/api/auth/') ? gzipSync(SPACES) : BOMB,
    headers: { 'content-encoding': 'gzip' },
    names: limitOf(route),
  })),
  'too-deep': everyRoute(undefined, () => ({
    body: `${'[{"a":'.repeat(900)}0${'}]'.repeat(900)}`,
    names: /nested over 256 deep/,
  })),
  'too-many': floods,
  'grpc-limits': overGrpc,
};
