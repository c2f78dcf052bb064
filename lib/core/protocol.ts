// What a laptop's collector and a team's server say to each other. Every request carries an ingest key.
//   GET hello          answers a `Hello`, whatever the protocol, shows that the machine is alive, and counts its waiting projects
//   POST facts         takes an `Upload`
//   POST inventories   takes an `Inventory`
// Bodies are JSON with gzip. 200 means committed, and sending anything again changes no figure.
import { z } from 'zod';
import { batchSchema } from './batch';
import { nameSchema } from './facts';

/** Raise it when a server of the last release would refuse or misread what a collector sends. */
export const PROTOCOL = 1;
/** The oldest that this release's server still takes. */
export const OLDEST_PROTOCOL = 1;

/** The answer to a protocol that the server does not take. Its error says which side to upgrade. */
export const UPGRADE_REQUIRED = 426;

/** A collector keeps each upload within this many facts. */
export const MOST_UPLOAD_FACTS = 5000;

const HEADERS = {
  protocol: 'x-harnessmeter-protocol',
  version: 'x-harnessmeter-version',
  machine: 'x-harnessmeter-machine',
  machineName: 'x-harnessmeter-machine-name',
  upload: 'x-harnessmeter-upload',
} as const;

/** On a hello: how many projects are held because their owner has not yet said whether to send them. */
export const WAITING_HEADER = 'x-harnessmeter-waiting-projects';
export const waitingSchema = z.coerce.number().int().min(0).max(1_000_000);

export const collectorSchema = z.object({
  protocol: z.coerce.number().int().min(1),
  version: nameSchema,
  /** Random, and made at enrolment, because host names are neither unique nor lasting. */
  machine: z.string().regex(/^[\w-]{8,64}$/),
  /** The host name, for people to read. */
  machineName: nameSchema,
  /** The number of this upload of facts, from 1. */
  upload: z.coerce.number().int().min(0).optional(),
});
export type Collector = z.infer<typeof collectorSchema>;

export function headersOf(collector: Collector): Record<string, string> {
  const fields = (Object.entries(HEADERS) as [keyof Collector, string][]).filter(([field]) => collector[field]);
  return Object.fromEntries(fields.map(([field, header]) => [header, encodeURIComponent(`${collector[field]}`)]));
}

/** What to validate with `collectorSchema`. Undefined for a sender that is no collector, such as `import`. */
export function collectorIn(headers: Record<string, string | string[] | undefined>): object | undefined {
  if (headers[HEADERS.protocol] === undefined) return undefined;
  const pairs = Object.entries(HEADERS).map(([field, header]) => `${field}=${headers[header] ?? ''}`);
  return Object.fromEntries(new URLSearchParams(pairs.join('&')));
}

/** Its fields never change their meaning, so that any two releases can tell which one is behind. */
export const helloSchema = z.object({
  protocol: z.int(),
  oldestProtocol: z.int(),
  version: nameSchema,
  /** Whose data the key sends. Null for a shared key. */
  person: nameSchema.nullable(),
  /** How many of this collector's uploads are stored. Fewer than were acknowledged means that it must send again. */
  uploads: z.int().optional(),
});
export type Hello = z.infer<typeof helloSchema>;

/** Checkpoints and folders hold paths, and stay on the laptop. */
export const uploadSchema = batchSchema.pick({ facts: true, receipts: true });
export type Upload = z.infer<typeof uploadSchema>;

function tolerant(kind: z.ZodArray<z.ZodObject>): z.ZodType {
  const fields = Object.entries(kind.element.shape as Record<string, z.ZodType>);
  const shape = fields.map(([name, field]) => [name, field.safeParse(null).success ? field.default(null) : field]);
  return z.array(z.object(Object.fromEntries(shape))).default([]);
}

const kinds = Object.entries(uploadSchema.shape.facts.shape).map(([kind, facts]) => [kind, tolerant(facts)]);

/** An older collector has not heard of the kinds and the nullable fields that were added since. */
export const tolerantUploadSchema = uploadSchema.extend({
  facts: z.object(Object.fromEntries(kinds)),
}) as unknown as z.ZodType<Upload>;

/** Null when the two can work together. */
export function upgradeAdvice(
  collector: Pick<Collector, 'protocol' | 'version'>,
  server: Omit<Hello, 'person'>,
): string | null {
  const versions = `The collector is version ${collector.version} and the server is ${server.version}.`;
  if (collector.protocol > server.protocol) return `${versions} Ask an admin to upgrade the server.`;
  if (collector.protocol < server.oldestProtocol) return `${versions} Upgrade Harnessmeter on the collector's machine.`;
  return null;
}
