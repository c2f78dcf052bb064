import fs from 'node:fs/promises';
import path from 'node:path';
import type { FactSink } from '@/lib/core/batch';
import { HOUR_MS } from '@/lib/core/durations';
import { errorCode } from '@/lib/core/errors';
import { pause } from '@/lib/core/waiting';
import { CLIENTS } from '../clients';
import { Delivery, NO_CLIENT } from '../delivery';
import { count, isObject, name, object, time } from '../fields';
import { type AdapterContext, type Json, type Sender, Skip } from '../format';
import { SeenFolders } from './seen-folders';
import { type Source, sourceOf } from './spool';

const BATCH_FILES = 500;
const TICK_MS = 500;
const RETRY_MS = 5000;
/** Far above any stripped payload. */
const MOST_BYTES = 2 ** 20;
/** A draft this old was left by a hook that was killed. */
const ABANDONED_MS = HOUR_MS;

type Sink = Pick<FactSink, 'ingest'>;

export interface DrainOptions extends Sender, Pick<AdapterContext, 'noteFolder'> {
  signal?: AbortSignal;
  batchFiles?: number;
}

/** Empty if the file is damaged, and null if another process has just drained it. */
async function readEntry(file: string): Promise<Json | null> {
  try {
    const stats = await fs.lstat(file);
    return stats.isFile() && stats.size <= MOST_BYTES ? object(JSON.parse(await fs.readFile(file, 'utf8'))) : {};
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return null;
    if (error instanceof SyntaxError || errorCode(error) === 'EACCES') return {};
    // Such as running out of descriptors, which says nothing about the file.
    throw error;
  }
}

function deliver(delivery: Delivery, { client, channel }: Source, entry: Json): void {
  const adapter = CLIENTS.find((known) => known.name === client)?.hooks;
  const dropped = count(entry.dropped);
  if (!adapter) delivery.count(NO_CLIENT, channel, 'a hook of an unknown client');
  else if (dropped) delivery.count(client, channel, 'thrown away because the spool was full', dropped);
  else {
    delivery.take(client, channel, () => {
      const [id, at, payload] = [name(entry.id), time(entry.at), entry.payload];
      if (!id || !isObject(payload)) throw new Skip('a damaged spool file');
      if (at === null) throw new Skip('a missing or impossible time');
      adapter.read(delivery, { id, at, timed: true, payload });
    });
  }
}

const isAbandoned = (fileName: string): boolean =>
  fileName.endsWith('.draft') && Number.parseInt(fileName, 10) < Date.now() - ABANDONED_MS;

/** Stores what is waiting, oldest first. A file goes only once its facts are acknowledged. Returns how many went. */
export async function drainSpool(spool: string, sink: Sink, options: DrainOptions): Promise<number> {
  const { signal, batchFiles = BATCH_FILES, ...sender } = options;
  const names = await fs.readdir(spool).catch((error) => (errorCode(error) === 'ENOENT' ? [] : Promise.reject(error)));
  const remove = (fileName: string): Promise<void> =>
    fs.rm(path.join(spool, fileName), { force: true, recursive: true });
  await Promise.all(names.filter(isAbandoned).map(remove));

  const waiting = names.filter(sourceOf).sort();
  let drained = 0;
  while (drained < waiting.length && !signal?.aborted) {
    const batch = waiting.slice(drained, drained + batchFiles);
    const seen = new SeenFolders();
    const delivery = new Delivery({ ...sender, findRepository: seen.findRepository });
    for (const fileName of batch) {
      const entry = await readEntry(path.join(spool, fileName));
      if (entry) deliver(delivery, sourceOf(fileName) as Source, entry);
    }
    await sink.ingest({ ...delivery.toBatch(), folders: seen.take(sender.person) });
    await Promise.all(batch.map(remove));
    drained += batch.length;
  }
  return drained;
}

/** Drains until aborted. Listing a nearly empty folder is cheaper than keeping a watch on it. */
export async function followSpool(
  spool: string,
  sink: Sink,
  options: Sender & { signal: AbortSignal; onError(error: unknown): void },
): Promise<void> {
  const { signal } = options;
  for (let failing = false; !signal.aborted; ) {
    try {
      await drainSpool(spool, sink, options);
      failing = false;
    } catch (error) {
      if (!failing && !signal.aborted) options.onError(error);
      failing = true;
    }
    await pause(failing ? RETRY_MS : TICK_MS, signal);
  }
}
