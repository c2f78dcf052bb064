// Every route through which data comes in. OTLP has paths of its own.
import { z } from 'zod';
import { CLIENTS } from '@/collectors/clients';
import { batchSchema, scanSchema } from '@/lib/core/batch';
import { inventorySchema } from '@/lib/core/harness/inventory';
import {
  collectorIn,
  collectorSchema,
  helloSchema,
  UPGRADE_REQUIRED,
  uploadSchema,
  WAITING_HEADER,
  waitingSchema,
} from '@/lib/core/protocol';
import { uploaderOf } from '@/lib/identity/uploader';
import { collectorOf, readImport, readUpload, THIS_SERVER, validateFrom } from '../uploads';
import { type Call, empty, type Route, type Routes, serverRoute } from './route';

const OUT_OF_STEP = { [UPGRADE_REQUIRED]: 'The collector and the server are too far apart. It says which to upgrade.' };

/** Each is read by its adapter, which rejects a bad one alone, so this only describes them. */
const usageRecord = z.looseObject({}).meta({
  description:
    "A provider's response, or just its `id`, `model` and `usage`. The manual's page on home-made agents has its fields.",
  examples: [
    { id: 'msg_01', model: 'claude-sonnet-4-6', agent: 'planner', usage: { input_tokens: 12, output_tokens: 340 } },
  ],
});

const hookRoute = (client: string): Route =>
  serverRoute(
    {
      summary: `Take one hook payload of ${client}`,
      description: 'A payload that cannot be used is counted, not refused: the client would show a failed hook.',
      body: z.looseObject({}).describe('As the client wrote it.'),
      answer: null,
    },
    async ({ receiver, principal, headers, uncheckedBody }) =>
      void (await receiver.from(principal, headers).hook(client, await uncheckedBody())),
  );

export const INTAKE_ROUTES: Routes<Call> = {
  'POST requests': serverRoute(
    {
      summary: 'Take the raw usage of one request, or of many',
      description: 'A bad record is rejected alone. If none is good, the status is 400.',
      body: z.union([usageRecord, z.array(usageRecord)]),
      answer: () =>
        z.object({ accepted: z.int(), rejected: z.int(), error: z.string().optional().describe('The first mistake.') }),
    },
    async ({ receiver, principal, headers, uncheckedBody }) =>
      receiver.from(principal, headers).usageRecords(await uncheckedBody()),
  ),
  ...Object.fromEntries(CLIENTS.flatMap(({ name, hooks }) => (hooks ? [[`POST hooks/${name}`, hookRoute(name)]] : []))),

  'GET hello': serverRoute(
    { summary: "Show that a collector's machine is alive", answer: () => helloSchema, internal: true },
    async ({ service, principal, headers }) => {
      const collector = collectorSchema.safeParse(collectorIn(headers)).data;
      const uploader = collector && uploaderOf(principal, collector);
      const waitingProjects = waitingSchema.safeParse(headers[WAITING_HEADER]).data;
      const uploads = uploader && (await service.noteMachine({ ...uploader, upload: undefined, waitingProjects }));
      return { ...THIS_SERVER, person: principal.user?.person ?? null, uploads };
    },
  ),
  'POST scans': serverRoute(
    {
      summary: 'Ask which files need reading',
      body: scanSchema,
      answer: () => z.object({ pending: z.array(z.unknown()), upToDate: z.array(z.string()) }),
      internal: true,
    },
    async ({ service, body }) => service.plan(await body()),
  ),
  'POST facts': serverRoute(
    {
      summary: 'Store facts',
      body: z.union([uploadSchema, batchSchema]),
      answer: empty,
      errors: OUT_OF_STEP,
      internal: true,
    },
    async ({ service, receiver, principal, headers, uncheckedBody }) => {
      const collector = collectorOf(headers);
      const uploader = uploaderOf(principal, collector);
      const sent = await uncheckedBody();
      if (uploader || collector) return receiver.upload(readUpload(collector, sent), uploader).then(() => ({}));
      await service.ingest(readImport(sent));
      return {};
    },
  ),
  'POST inventories': serverRoute(
    {
      summary: 'Store the scan of a harness',
      body: inventorySchema,
      answer: empty,
      errors: OUT_OF_STEP,
      internal: true,
    },
    async ({ service, principal, headers, uncheckedBody }) => {
      const collector = collectorOf(headers);
      const uploader = uploaderOf(principal, collector);
      const inventory = validateFrom(collector, inventorySchema, await uncheckedBody());
      await (uploader ? service.takeInventory(uploader, inventory) : service.storeInventory(inventory));
      return {};
    },
  ),
};
