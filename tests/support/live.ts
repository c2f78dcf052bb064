import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { CLIENTS } from '@/collectors/clients';
import { Delivery } from '@/collectors/delivery';
import { readHook } from '@/collectors/hooks';
import { readTelemetry } from '@/collectors/otlp/read';
import { findRepository } from '@/collectors/repositories';

export const newDelivery = () => new Delivery({ person: 'tester', findRepository });

/** The recorded request bodies in a folder, or the one in a file, named like `001-logs.json.gz`. */
export function recordedBodies(target: string) {
  const files = fs.statSync(target).isFile()
    ? [target]
    : fs
        .readdirSync(target)
        .sort()
        .map((name) => path.join(target, name));
  return files.flatMap((file) => {
    const [, signal, extension, zipped] = file.match(/(logs|metrics|traces)\.(json|pb)(\.gz)?$/) ?? [];
    if (!signal) return [];
    const bytes = zipped ? gunzipSync(fs.readFileSync(file)) : fs.readFileSync(file);
    return [{ signal, encoding: extension === 'pb' ? 'protobuf' : 'json', bytes }];
  });
}

export function deliverOtlp(delivery: Delivery, target: string) {
  for (const { signal, encoding, bytes } of recordedBodies(target)) readTelemetry(delivery, signal, encoding, bytes);
  return delivery;
}

/** As the HTTP route does. */
export function deliverHooks(delivery: Delivery, clientName: string, payloads: object[]) {
  const client = CLIENTS.find(({ name }) => name === clientName);
  for (const payload of payloads) {
    readHook(delivery, client, {
      id: randomUUID(),
      at: Date.now(),
      timed: false,
      payload: client.hooks.strip(payload),
    });
  }
  return delivery;
}
