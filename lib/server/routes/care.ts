import { z } from 'zod';
import { nameSchema } from '@/lib/core/facts';
import { LEAST_RETENTION_DAYS as LEAST, MOST_RETENTION_DAYS as MOST } from '@/lib/core/limits';
import { done, empty, type Routes, route } from './route';

const RANGE = `give a whole number from ${LEAST} to ${MOST}`;
const days = z.int(RANGE).min(LEAST, RANGE).max(MOST, RANGE).describe('For how many days facts are kept.');
const settingSchema = z.strictObject({ days: days.nullable() });
const personSchema = z.strictObject({
  person: nameSchema.describe("Their name in the data, or their account's address."),
});

export const CARE_ROUTES: Routes = {
  'GET backups': route({ summary: 'The backups in the data folder', answer: (a) => a.KeptBackups }, ({ service }) =>
    service.keptBackups(),
  ),
  'POST backups': route(
    { summary: 'Make a backup in the data folder', answer: () => z.object({ file: z.string() }) },
    async ({ service }) => ({ file: await service.backUp() }),
  ),

  'GET retention': route({ summary: 'The retention setting', answer: (a) => a.Retention }, ({ service }) =>
    service.retention(),
  ),
  'GET retention/preview': route(
    {
      summary: 'What a retention setting would remove now',
      params: { days: z.preprocess(Number, days).nonoptional() },
      answer: (a) => a.RetentionPreview,
    },
    ({ service, params }) => service.previewRetention(params.days),
  ),
  'PUT retention': route(
    { summary: 'Set retention', description: 'Null turns it off.', body: settingSchema, answer: (a) => a.Retention },
    async ({ service, body }) => service.setRetention((await body()).days),
  ),

  'GET erasures': route(
    { summary: 'The erasures that were made', answer: (a) => a.rowsOf(a.ErasureRow) },
    async ({ service }) => ({ rows: await service.erasures() }),
  ),
  'GET erasures/preview': route(
    {
      summary: 'What erasing a person would remove',
      params: { ...personSchema.shape },
      answer: (a) => a.ErasurePreview,
    },
    ({ service, params }) => service.previewErasure(params.person),
  ),
  'POST erasures': route(
    {
      summary: 'Erase a person',
      description: 'It cannot be undone.',
      body: personSchema,
      answer: (a) => a.Erasure,
    },
    async ({ service, body }) => service.erasePerson((await body()).person),
  ),
  'POST readmissions': route(
    { summary: "Meter an erased person's later work again", body: personSchema, answer: empty },
    async ({ service, body }) => service.readmitPerson((await body()).person).then(done),
  ),
};
