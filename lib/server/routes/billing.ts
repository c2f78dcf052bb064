import { z } from 'zod';
import type { BillQuery } from '@/lib/core/answers';
import {
  BILL_PROVIDERS,
  DATE_ORDERS,
  DECIMAL_MARKS,
  DEFAULT_ACCOUNT,
  EXPORT_TOO_LARGE,
  MOST_EXPORT_BYTES,
  PULLED_PROVIDERS,
} from '@/lib/core/billing/lines';
import { BILL_DIMENSIONS, groupBill } from '@/lib/core/billing/sums';
import { isUserError, TooLarge } from '@/lib/core/errors';
import { EARLIEST_TIME } from '@/lib/core/limits';
import { DIMENSIONS, parseQuery } from '@/lib/core/query';
import { cleanName } from '@/lib/core/text';
import { choice, filtersOf, group, PERIOD, repeatable } from '../params';
import { type Routes, route } from './route';

const account = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N} ._@-]{0,63}$/u, 'use up to 64 letters, digits, spaces and . _ @ -');
const pastDay = z.iso
  .date('write a day like 2026-12-01')
  .refine((day) => Date.parse(day) >= EARLIEST_TIME && Date.parse(day) <= Date.now(), 'give a day from 2020 to today');

const uploadSchema = z.strictObject({
  file: z.string().transform(cleanName).default('The file'),
  text: z.string().describe('The CSV file.'),
  account: account.optional(),
  dates: z.enum(DATE_ORDERS).optional().describe('How to read a day such as 03/04/2026.'),
  decimal: z.enum(DECIMAL_MARKS).optional().describe('How to read an amount such as 1,250.'),
  replace: z.boolean().optional().describe("Replace earlier exports' figures for its days."),
});
const pullSchema = z.strictObject({
  provider: z.enum(PULLED_PROVIDERS).optional(),
  account: account.optional(),
  from: pastDay.optional(),
});
const keySchema = z.strictObject({
  provider: z.enum(PULLED_PROVIDERS),
  account: account.default(DEFAULT_ACCOUNT),
  key: z.string().trim().min(1, 'it is empty').max(1000),
});
const SOURCE = {
  provider: z.enum(BILL_PROVIDERS).describe("The account's provider."),
  account: account.default(DEFAULT_ACCOUNT).describe('The name that you gave the account.'),
};

/** Other routes' filters are refused, since a bill that ignored one would pass for filtered. */
const REFUSED = DIMENSIONS.filter((name) => name !== 'model').map((name) => [
  name,
  z.never(`A bill cannot be filtered by ${name}. It takes from, to, provider and model.`).optional(),
]);

const billed = group({ ...PERIOD, ...filtersOf(['model']), ...Object.fromEntries(REFUSED) }, (search): BillQuery => {
  const { from, to, filters } = parseQuery(search, 'UTC');
  return { from, to, models: filters.model };
});

const billDimensions = repeatable(
  `What to split the rows by, separated by commas. By default all of ${BILL_DIMENSIONS.join(', ')}.`,
)
  .transform(
    (lists = []): string[] =>
      lists
        .join()
        .toLowerCase()
        .match(/[^,\s]+/g) ?? [...BILL_DIMENSIONS],
  )
  .pipe(z.array(z.enum(BILL_DIMENSIONS)));

export const BILLING_ROUTES: Routes = {
  'GET bill': route(
    {
      summary: 'The bill against what was observed',
      description: 'Days are UTC days. A filter by anything but provider or model is refused.',
      params: { billed, provider: choice(BILL_PROVIDERS, 'Only this provider.'), by: billDimensions },
      answer: (a) => a.GroupedBill,
    },
    async ({ service, params }) => {
      const bill = await service.bill({ ...params.billed, providers: params.provider && [params.provider] });
      return { ...bill, rows: groupBill(bill.rows, params.by) };
    },
  ),
  'GET bill-sources': route(
    { summary: 'The accounts that bills come from', answer: (a) => a.BillSources },
    ({ service }) => service.billSources(),
  ),

  'POST bill-exports': route(
    { summary: "Import a provider's CSV export", body: uploadSchema, answer: (a) => a.rowsOf(a.BillImport) },
    async ({ service, body }) => {
      const { text, ...upload } = await body();
      const { prepareFile } = await import('../billing-upload');
      try {
        if (Buffer.byteLength(text) > MOST_EXPORT_BYTES) throw new TooLarge(EXPORT_TOO_LARGE);
        return { rows: await service.importBill(await prepareFile({ text, notation: upload }), upload) };
      } catch (error) {
        if (isUserError(error)) error.message = `${upload.file} was not imported. ${error.message}`;
        throw error;
      }
    },
  ),
  'POST bill-pulls': route(
    {
      summary: "Pull from the providers' billing APIs now",
      description: 'It pulls the accounts that match, or all. Each row says how it went.',
      body: pullSchema,
      answer: (a) => a.rowsOf(a.BillSource),
    },
    async ({ service, body }) => ({ rows: await service.pullBill(await body()) }),
  ),

  'PUT bill-keys': route(
    {
      summary: "Store an account's admin key",
      description: 'Only once the provider has accepted it.',
      body: keySchema,
      answer: (a) => a.BillSources,
    },
    async ({ service, body }) => {
      const { provider, account, key } = await body();
      await service.setBillKey(provider, account, key);
      return service.billSources();
    },
  ),
  'DELETE bill-keys': route(
    {
      summary: "Forget an account's key",
      description: 'Its figures stay.',
      params: { ...SOURCE },
      answer: (a) => a.BillSources,
    },
    ({ service, params }) => service.removeBillSource(params, 'key').then(() => service.billSources()),
  ),
  'DELETE bill-sources': route(
    { summary: 'Remove an account with its figures', params: { ...SOURCE }, answer: (a) => a.BillSources },
    ({ service, params }) => service.removeBillSource(params, 'all').then(() => service.billSources()),
  ),
};
