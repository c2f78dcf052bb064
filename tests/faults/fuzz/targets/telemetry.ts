import assert from 'node:assert';
import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import * as grpc from '@grpc/grpc-js';
import { Delivery } from '@/collectors/delivery';
import { encodeMessage, SIGNALS, type Signal } from '@/collectors/otlp/protobuf';
import { type Encoding, readTelemetry } from '@/collectors/otlp/read';
import type { Random } from '@/lib/demo/random';
import { mutate, mutateBytes, mutateJson } from '../mutate';
import { assertClear, fixtures, type Target, unlessRefused } from '../target';

function recordings(pattern: RegExp) {
  return fixtures(pattern).map((file) => ({
    signal: file.match(/(logs|metrics|traces)\.[.\w]+$/)[1] as Signal,
    bytes: file.endsWith('.gz') ? gunzipSync(fs.readFileSync(file)) : fs.readFileSync(file),
  }));
}

function read(signal: Signal, encoding: Encoding, bytes: Buffer) {
  const delivery = new Delivery({ person: 'tester', findRepository: () => null });
  readTelemetry(delivery, signal, encoding, bytes, true);
  return delivery.toBatch();
}

export function recordedFacts() {
  const [{ signal, bytes }] = recordings(/^claude-code\/basic\/.*logs\.json\.gz$/);
  return read(signal, 'json', bytes).facts;
}

/** The request with a damaged copy after some of its records. */
function withDamagedRecords(random: Random, signal: Signal, bytes: Buffer) {
  const damaged: string[] = [];
  const request = JSON.parse(bytes.toString(), (key, value) => {
    if (key !== SIGNALS[signal].records) return value;
    const share = 30 / value.length;
    // Deeper nesting refuses the whole request, as it should.
    const copyOf = (record) => mutateJson(random, record).replace(/^.*(\[{200}|(\[?\{"[^"]*":){100}).*$/s, '{}');
    return value.flatMap((record) =>
      random.chance(share) ? [record, `@copy${damaged.push(copyOf(record)) - 1}@`] : [record],
    );
  });
  return Buffer.from(JSON.stringify(request).replace(/"@copy(\d+)@"/g, (_, index) => damaged[index]));
}

const records = (pattern: RegExp): Target => ({
  cases: 20,
  prepare({ api }) {
    const bodies = recordings(pattern);
    return async (random) => {
      const { signal, bytes } = random.pick(bodies);
      const batch = read(signal, 'json', withDamagedRecords(random, signal, bytes));
      await api.store(batch);
      const kept = new Set(batch.facts.requests.map(({ id }) => id));
      const lost = read(signal, 'json', bytes).facts.requests.filter(({ id }) => !kept.has(id));
      assert.equal(lost.length, 0, 'a damaged record cost the sound ones beside it');
    };
  },
});

const envelopes: Target = {
  cases: 50,
  prepare({ api }) {
    const firstOnly = (key: string, value) =>
      Array.isArray(value) ? value.slice(0, key === 'attributes' ? 3 : 1) : value;
    const bodies = recordings(/(logs|metrics|traces)\.json(\.gz)?$/).map(({ signal, bytes }) => {
      return { signal, text: JSON.stringify(JSON.parse(bytes.toString(), firstOnly)) };
    });
    return async (random) => {
      const { signal, text } = random.pick(bodies);
      return (await api.call('POST', `/v1/${signal}`, mutate(random, text))).ok;
    };
  },
};

function protobufBodies() {
  const asBytes = (key: string, value) => (/^(trace|span|parentSpan)Id$/.test(key) ? Buffer.from(value, 'hex') : value);
  const encoded = recordings(/^(genai|claude-code\/basic).*(logs|traces)\.json(\.gz)?$/).map(({ signal, bytes }) => {
    return { signal, bytes: Buffer.from(encodeMessage(`${signal}Request`, JSON.parse(bytes.toString(), asBytes))) };
  });
  return [...recordings(/\.pb\.gz$/), ...encoded];
}

const protobuf: Target = {
  cases: 150,
  prepare({ api }) {
    const bodies = protobufBodies();
    return async (random) => {
      const { signal, bytes } = random.pick(bodies);
      const batch = await unlessRefused(() => read(signal, 'protobuf', mutateBytes(random, bytes)));
      return batch ? api.store(batch) : false;
    };
  },
};

/** Resolves with the refusal, or null. */
export function grpcExporter({ grpcPort, callers }, options: grpc.ClientOptions = {}) {
  const client = new grpc.Client(`127.0.0.1:${grpcPort}`, grpc.credentials.createInsecure(), options);
  const metadata = new grpc.Metadata();
  metadata.set('authorization', callers.collector.authorization);
  const services = { logs: 'logs.v1.LogsService', traces: 'trace.v1.TraceService' };
  const same = (bytes: Buffer) => bytes;
  return (signal: Signal, bytes: Buffer) =>
    new Promise<grpc.ServiceError | null>((resolve) => {
      const method = `/opentelemetry.proto.collector.${services[signal]}/Export`;
      client.makeUnaryRequest(method, same, same, bytes, metadata, resolve);
    });
}

const overGrpc: Target = {
  cases: 15,
  prepare({ api }) {
    const [bodies, send] = [protobufBodies(), grpcExporter(api.address)];
    return async (random) => {
      const { signal, bytes } = random.pick(bodies);
      const refusal = await send(signal, mutateBytes(random, bytes));
      if (!refusal) return true;
      assert.equal(refusal.code, grpc.status.INVALID_ARGUMENT, refusal.message);
      assertClear(refusal.details);
      return false;
    };
  },
};

const USAGES = [
  { input_tokens: 5, output_tokens: 9, cache_read_input_tokens: 2, cache_creation: { ephemeral_1h_input_tokens: 3 } },
  { prompt_tokens: 9, completion_tokens: 4, prompt_tokens_details: { cached_tokens: 2 } },
  {
    input_tokens: 9,
    output_tokens: 4,
    input_tokens_details: { cached_tokens: 2 },
    output_tokens_details: { reasoning_tokens: 1 },
  },
  { input_tokens: 1, output_tokens: 1, iterations: [{ type: 'compaction', input_tokens: 7, output_tokens: 2 }] },
];

const rawUsage: Target = {
  cases: 15,
  prepare:
    ({ api }) =>
    async (random) => {
      const labels = { model: 'claude-opus-5-6', session: 's', agent: 'a', project: 'p', time: '2026-12-15T12:00:00Z' };
      const record = () => ({ id: random.id('msg'), ...labels, usage: random.pick(USAGES) });
      const damaged = Array.from({ length: 10 }, () => mutateJson(random, record(), 1));
      const { ok, status, text } = await api.call('POST', 'requests', `[${damaged},${JSON.stringify(record())}]`);
      assert(ok ? JSON.parse(text).accepted > 0 : status === 413, `the sound record was lost: ${text}`);
      return ok;
    },
};

export const TELEMETRY = {
  'otlp-records': records(/^(claude-code|codex|gemini)\/.*(logs|traces)\.json\.gz$/),
  'genai-spans': records(/^genai\/.*traces\.json$/),
  'otlp-envelopes': envelopes,
  'otlp-protobuf': protobuf,
  'otlp-grpc': overGrpc,
  'raw-usage': rawUsage,
};
