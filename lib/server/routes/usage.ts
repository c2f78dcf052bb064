import { ownPricesSchema } from '@/lib/core/own-prices';
import { by, choice, page, query } from '../params';
import { type Routes, route } from './route';

/** `report` runs it too, so that the command and the route cannot differ. */
export const usageRoute = route(
  { summary: 'Requests, tokens and cost', params: { query, by, page }, answer: (a) => a.Usage },
  ({ service, params }) => service.usage(params.query, params.by, params.page),
);

export const USAGE_ROUTES: Routes = {
  'GET usage': usageRoute,
  'GET status': route(
    { summary: 'The version, the span of the data and import progress', answer: (a) => a.Status },
    ({ service }) => service.status(),
  ),
  'GET sources': route(
    {
      summary: 'The files that were read, and what was skipped',
      params: { only: choice(['all', 'skipped'], '`skipped` lists just the files in which something was.'), page },
      answer: (a) => a.Sources,
    },
    ({ service, params }) => service.sources(params.only ?? 'all', params.page),
  ),
  'GET coverage': route(
    { summary: 'Which channels report, and what is missing', answer: (a) => a.Coverage },
    ({ service }) => service.coverage(),
  ),

  'GET prices': route(
    { summary: 'The rates of the models seen, and your own rates and discounts', answer: (a) => a.Prices },
    ({ service }) => service.prices(),
  ),
  'PUT prices': route(
    {
      summary: 'Replace your rates and discounts',
      description: 'It answers once history is repriced.',
      body: ownPricesSchema,
      answer: (a) => a.Prices,
    },
    async ({ service, body }) => {
      await service.setPrices(await body());
      return service.prices();
    },
  ),
};
