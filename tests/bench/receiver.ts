// Claude Code's request events through each encoding, beside the same rows upserted straight into the same database.
import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import grpc from '@grpc/grpc-js';
import { encodeMessage } from '@/collectors/otlp/protobuf';
import { readTelemetry } from '@/collectors/otlp/read';
import { upsertRows } from '@/db/bulk';
import { requests } from '@/db/schema';
import { openDataFolder } from '@/lib/installation/data-folder';
import { openService } from '@/lib/service/open';
import { newDelivery } from '../support/live';
import { AT, claudeEvent, logsRequest } from '../support/otlp';
import { dropSchema } from './database';
import { freePort, withServer } from './server';

/** The exporters' default batch. */
const RECORDS_PER_BODY = 512;
const BODIES = 100;
const SENDERS = 4;
const GRPC_METHOD = '/opentelemetry.proto.collector.logs.v1.LogsService/Export';

/** With the 27 attributes that the real client sends. */
function newBodies(): Buffer[] {
  return Array.from({ length: BODIES }, () => {
    const sessions = Array.from({ length: 4 }, () => randomUUID());
    const events = Array.from({ length: RECORDS_PER_BODY }, (_, n) =>
      claudeEvent({
        ...{
          at: AT + n * 5000,
          'session.id': sessions[n % 4],
          request_id: `req_${randomUUID()}`,
          'prompt.id': randomUUID(),
        },
        ...{ 'user.id': 'f'.repeat(64), 'terminal.type': 'tmux', 'event.timestamp': new Date(AT).toISOString() },
        ...{
          'event.sequence': n,
          'anthropic.provider': 'firstParty',
          canonical_model: 'claude-opus-5-6',
          effort: 'medium',
        },
        ...{
          cache_read_tokens: 20_000 + n * 300,
          cache_creation_tokens: 300,
          cache_creation_5m_tokens: 0,
          cache_ttl: '1h',
        },
        ...{
          cache_creation_1h_tokens: 300,
          cost_usd: 0.0123,
          cost_usd_micros: 12_300,
          duration_ms: 4200,
          ttft_ms: 800,
        },
        ...{ context_window_size: 1_000_000, speed: 'normal', cache_outcome: 'hit' },
      }),
    );
    return logsRequest(events);
  });
}

const asProtobuf = (json: Buffer) => Buffer.from(encodeMessage('logsRequest', JSON.parse(json.toString())));

async function recordsPerSecond<Body>(bodies: Body[], send: (body: Body) => Promise<unknown>): Promise<number> {
  const started = performance.now();
  const sender = async () => {
    for (let body = bodies.pop(); body; body = bodies.pop()) await send(body);
  };
  await Promise.all(Array.from({ length: SENDERS }, sender));
  return (BODIES * RECORDS_PER_BODY) / ((performance.now() - started) / 1000);
}

async function bareUpsert(dataDir: string, databaseUrl?: string): Promise<number> {
  const { database } = await openService(openDataFolder(dataDir), databaseUrl);
  const rowsOf = (body: Buffer) => {
    const delivery = newDelivery();
    readTelemetry(delivery, 'logs', 'json', body);
    return delivery.toBatch().facts.requests;
  };
  const round = () =>
    recordsPerSecond(newBodies().map(rowsOf), (rows) => upsertRows(database.db, requests, ['id'], rows));
  // The first round warms up, as it does for the receiver.
  return round().then(round).finally(database.close);
}

async function throughReceiver(env: NodeJS.ProcessEnv): Promise<Record<string, number>> {
  const grpcPort = await freePort();
  const rates: Record<string, number> = {};
  await withServer(env, ['--grpc-port', String(grpcPort)], async (url) => {
    const post = (headers: object) => (body: Buffer) =>
      new Promise((resolve, reject) => {
        const answered = (reply) => text(reply).then(reply.statusCode === 200 ? resolve : reject);
        request(`${url}/v1/logs`, { method: 'POST', headers }, answered).on('error', reject).end(body);
      });
    const client = new grpc.Client(`127.0.0.1:${grpcPort}`, grpc.credentials.createInsecure(), {
      'grpc.enable_http_proxy': 0,
    });
    const same = (bytes: Buffer) => bytes;
    const call = (body: Buffer) =>
      new Promise((resolve, reject) =>
        client.makeUnaryRequest(GRPC_METHOD, same, same, body, (error) => (error ? reject(error) : resolve(undefined))),
      );
    const json = { 'content-type': 'application/json' };
    const encodings = {
      JSON: [same, post(json)],
      'JSON, gzip': [(body) => gzipSync(body), post({ ...json, 'content-encoding': 'gzip' })],
      protobuf: [asProtobuf, post({ 'content-type': 'application/x-protobuf' })],
      gRPC: [asProtobuf, call],
    };
    await recordsPerSecond(newBodies(), post(json));
    for (const [name, [encode, send]] of Object.entries(encodings))
      rates[name] = await recordsPerSecond(newBodies().map(encode), send);
    client.close();

    const token = readFileSync(join(env.HARNESSMETER_DATA_DIR, 'token'), 'utf8').trim();
    const { totals } = await (
      await fetch(`${url}/api/v1/usage`, { headers: { authorization: `Bearer ${token}` } })
    ).json();
    const sent = (Object.keys(encodings).length + 1) * BODIES * RECORDS_PER_BODY;
    if (totals.requests !== sent) throw new Error(`The receiver stored ${totals.requests} of ${sent} requests.`);
  });
  return rates;
}

export async function benchReceiver(scratch: string, databaseUrl?: string): Promise<string> {
  const folder = mkdtempSync(join(scratch, 'receiver-'));
  mkdirSync(join(folder, 'home'));
  const env = { PATH: process.env.PATH, HOME: join(folder, 'home'), HARNESSMETER_DATABASE_URL: databaseUrl };
  const thenEmpty = () => databaseUrl && dropSchema(databaseUrl);
  const bare = await bareUpsert(join(folder, 'bare'), databaseUrl).finally(thenEmpty);
  const rates = await throughReceiver({ ...env, HARNESSMETER_DATA_DIR: join(folder, 'served') }).finally(thenEmpty);

  const row = ([name, rate]) =>
    `| ${name} | ${Math.round(rate).toLocaleString('en-US')} | ${(rate / bare).toFixed(2)} |`;
  return [
    `| Receiver, ${databaseUrl ? 'Postgres' : 'embedded'} | Records a second | × bare upsert |`,
    '|---|--:|--:|',
    ...Object.entries({ 'Bare bulk upsert': bare, ...rates }).map(row),
  ].join('\n');
}
