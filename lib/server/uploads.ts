// Reads what a collector or `import` uploads. Nothing in it is taken on trust.
import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';
import { listingIdOf, setupIdOf } from '@/collectors/builders';
import { list, object } from '@/collectors/fields';
import { type Batch, batchSchema } from '@/lib/core/batch';
import { sumOf } from '@/lib/core/collections';
import { isUserError, TooLarge } from '@/lib/core/errors';
import { FactSet } from '@/lib/core/fact-set';
import type { Facts } from '@/lib/core/facts';
import * as protocol from '@/lib/core/protocol';
import { validate } from '@/lib/core/validate';
import { VERSION } from '@/lib/core/version';
import { HttpError } from './http';

/** Others wait while one upload is committed. */
const MOST_FACTS = 4 * protocol.MOST_UPLOAD_FACTS;

/** Compiled at first use, after which they check a fact in a third of the time. */
let compiledUpload: typeof protocol.tolerantUploadSchema | undefined;
let compiledBatch: typeof batchSchema | undefined;

export const THIS_SERVER = { protocol: protocol.PROTOCOL, oldestProtocol: protocol.OLDEST_PROTOCOL, version: VERSION };

/** The collector that sent a request, if one did. Throws when the two cannot work together. */
export function collectorOf(headers: IncomingHttpHeaders): protocol.Collector | undefined {
  const named = protocol.collectorIn(headers);
  if (!named) return undefined;
  // Another protocol may name its machine in another way.
  const advice = protocol.upgradeAdvice(
    validate(protocol.collectorSchema.pick({ protocol: true, version: true }), named),
    THIS_SERVER,
  );
  if (advice) throw new HttpError(protocol.UPGRADE_REQUIRED, advice);
  return validate(protocol.collectorSchema, named);
}

/** What another release sends and this one cannot read is kept by the collector, until one of them is upgraded. */
export function validateFrom<Value>(
  collector: protocol.Collector | undefined,
  schema: z.ZodType<Value>,
  body: unknown,
): Value {
  try {
    return validate(schema, body);
  } catch (error) {
    if (!isUserError(error) || !collector || collector.version === VERSION) throw error;
    const isNewer = collector.version.localeCompare(VERSION, 'en', { numeric: true }) > 0;
    const advice = protocol.upgradeAdvice({ ...collector, protocol: isNewer ? Infinity : 0 }, THIS_SERVER);
    throw new HttpError(protocol.UPGRADE_REQUIRED, `${error.message} ${advice}`);
  }
}

/** Everybody shares these rows, so each id is made from its content again. An honest one stays as it is. */
function readdressed(facts: Facts): Facts {
  const listings = new Map(facts.listings.map(({ id, components }) => [id, listingIdOf(components)]));
  const setups = new Map(facts.setups.map(({ id, ...setup }) => [id, setupIdOf(setup)]));
  return {
    ...facts,
    listings: facts.listings.map(({ components }) => ({ id: listingIdOf(components), components })),
    setups: facts.setups.map(({ id: _, ...setup }) => ({ id: setupIdOf(setup), ...setup })),
    loads: facts.loads.map((load) => ({ ...load, listing: listings.get(load.listing) ?? load.listing })),
    requests: facts.requests.map((request) => {
      const setup = setups.get(request.setup ?? '') ?? request.setup;
      return setup === request.setup ? request : { ...request, setup };
    }),
  };
}

export function readUpload(collector: protocol.Collector | undefined, body: unknown): Batch {
  // Counted first, since checking them is what takes the time.
  const sent = object(body);
  if (sumOf([sent.receipts, ...Object.values(object(sent.facts))], (rows) => list(rows).length) > MOST_FACTS) {
    throw new TooLarge(`The upload has over ${MOST_FACTS.toLocaleString('en-US')} facts. Send it in smaller parts.`);
  }
  compiledUpload ??= z.compile(protocol.tolerantUploadSchema);
  const { facts, receipts = [] } = validateFrom(collector, compiledUpload, body);
  return { facts: new FactSet().addAll(readdressed(facts)).take(), checkpoints: [], receipts };
}

export function readImport(body: unknown): Batch {
  compiledBatch ??= z.compile(batchSchema);
  const { facts, checkpoints, ...rest } = validate(compiledBatch, body);
  const latest = new Map(checkpoints.map((checkpoint) => [checkpoint.path, checkpoint]));
  return { facts: new FactSet().addAll(facts).take(), checkpoints: [...latest.values()], ...rest };
}
