import { CLIENTS } from '@/collectors/clients';
import { batchSchema, scanSchema } from '@/lib/core/batch';
import { FactSet } from '@/lib/core/fact-set';
import { printable } from '@/lib/core/text';
import { validate } from '@/lib/core/validate';
import { ownPricesSchema } from '@/lib/pricing/own-prices';
import type { Service } from '@/lib/service/service';
import { HttpError } from './http';
import type { LocalAccess } from './local-access';
import { choiceIn, evidenceIn, pageIn, queryIn, textIn, usageFor } from './params';
import type { Receiver } from './receiver';

export const API_PREFIX = '/api/v1/';
const MOST_THREADS = 100;

export interface Backing {
  service: Service;
  receiver: Receiver;
}

export interface Call extends Backing {
  access: LocalAccess;
  params: URLSearchParams;
  body(): Promise<unknown>;
}

/** An answer with `rows` can also be had as CSV. */
export type Route = (call: Call) => Promise<object | undefined>;

const RECEIVERS: Record<string, Route> = {
  'POST requests': async ({ receiver, body }) => receiver.usageRecords(await body()),
};
for (const { name, hooks } of CLIENTS) {
  if (hooks)
    RECEIVERS[`POST hooks/${name}`] = async ({ receiver, body }) => void (await receiver.hook(name, await body()));
}

/** The only routes that need no token. None of them gives anything away. */
export const OPEN_ROUTES = new Set(['GET health', ...Object.keys(RECEIVERS)]);

export const ROUTES = new Map<string, Route>(
  Object.entries<Route>({
    'GET health': ({ service }) => service.ping().then(() => ({ status: 'ok' })),
    'GET status': ({ service }) => service.status(),

    'GET usage': ({ service, params }) => usageFor(service, params),
    'GET agents': ({ service, params }) => service.agents(queryIn(params)),
    'GET runs': ({ service, params }) => service.runs(queryIn(params), pageIn(params)),
    'GET context': ({ service, params }) => service.context(queryIn(params), pageIn(params)),
    'GET occupancy': async ({ service, params }) => {
      const threads = params.getAll('thread').map(printable);
      if (threads.length > MOST_THREADS) throw new HttpError(400, `Ask for at most ${MOST_THREADS} threads at a time.`);
      return { threads: await service.occupancy(threads) };
    },
    'GET compactions': ({ service, params }) => service.compactions(queryIn(params), pageIn(params)),
    'GET tools': ({ service, params }) => service.tools(queryIn(params)),
    'GET components': ({ service, params }) => service.components(queryIn(params)),
    'GET sessions': ({ service, params }) => service.sessions(queryIn(params), pageIn(params), evidenceIn(params)),
    'GET session': async ({ service, params }) => {
      const session = await service.session(textIn(params, 'id') ?? '');
      if (!session) throw new HttpError(404, 'No session has that id.');
      return session;
    },
    'GET sources': ({ service, params }) =>
      service.sources(choiceIn(params, 'only', ['all', 'skipped']) ?? 'all', pageIn(params)),

    'GET coverage': ({ service }) => service.coverage(),

    'GET prices': ({ service }) => service.prices(),
    'PUT prices': async ({ service, body }) => {
      await service.setPrices(validate(ownPricesSchema, await body()));
      return service.prices();
    },

    'POST scans': async ({ service, body }) => service.plan(validate(scanSchema, await body())),
    'POST facts': async ({ service, body }) => {
      const { facts, checkpoints, receipts } = validate(batchSchema, await body());
      const latest = new Map(checkpoints.map((checkpoint) => [checkpoint.path, checkpoint]));
      await service.ingest({ facts: new FactSet().addAll(facts).take(), checkpoints: [...latest.values()], receipts });
      return {};
    },
    ...RECEIVERS,
    'POST tickets': async ({ access }) => ({ ticket: access.issueTicket() }),
  }),
);
