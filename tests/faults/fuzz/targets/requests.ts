// The API: every JSON body, and every query parameter.
import assert from 'node:assert';
import { ROUTE_RULES } from '@/lib/core/access-rules';
import { DIMENSIONS } from '@/lib/core/query';
import { validate } from '@/lib/core/validate';
import { completeTarget, newChannelSchema } from '@/lib/delivery/channel-input';
import { hostileText } from '../hostile';
import { mutate, mutateJson } from '../mutate';
import { type Target, unlessRefused } from '../target';
import { type Sample, samplesFor, WITHOUT_BODY } from './bodies';

const ROUTES = [...ROUTE_RULES.keys()].map((key) => key.split(' '));

function assertComplete(samples: Sample[]) {
  const known = samples.map(({ method, route }) => `${method} ${route.split('?')[0]}`);
  const missing = ROUTES.filter(
    ([method, route]) => /^P/.test(method) && !WITHOUT_BODY.includes(route) && !known.includes(`${method} ${route}`),
  );
  assert.deepEqual(missing, [], `routes without a sample body: ${missing}`);
}

const bodies = (cases: number, wanted: RegExp): Target => ({
  cases,
  async prepare({ folder, api }) {
    const all = await samplesFor(api, folder);
    assertComplete(all);
    const samples = all.filter(({ route }) => wanted.test(route));
    return async (random, index) => {
      const { method, route, body, caller, pinned } = samples[index % samples.length];
      const sent = pinned
        ? mutateJson(random, body).replace(/^(\{.+)\}$/s, (_, open) => `${open},${JSON.stringify(pinned).slice(1)}`)
        : mutate(random, JSON.stringify(body));
      return (await api.call(method, route, sent, api.address.callers[caller])).ok;
    };
  },
});

/** Only read, never stored, since a stored destination would be sent to. */
const destinations: Target = {
  cases: 200,
  prepare: () => async (random) => {
    const target = random.pick([
      { type: 'webhook', url: 'https://hooks.example.test/a', secret: `whsec_${'a'.repeat(32)}` },
      {
        type: 'email',
        host: 'mail.example.test',
        port: 587,
        user: 'a',
        password: 'b',
        from: 'a@example.test',
        to: ['b@example.test'],
      },
    ]);
    const given = JSON.parse(`{"name":"a","target":${mutateJson(random, target, 1)}}`);
    return Boolean(await unlessRefused(() => completeTarget(validate(newChannelSchema, given).target)));
  },
};

const COMMON = {
  from: '2026-12-01',
  to: '2027-01-02',
  tz: 'Asia/Kolkata',
  by: 'day,model',
  limit: '5',
  offset: '1',
  format: 'csv',
};
const PARTICULAR = {
  ...Object.fromEntries(DIMENSIONS.map((name) => [name, 'shop'])),
  ...{ hour: '2026-12-15T12:00', day: '2026-12-15', week: '2026-W51', month: '2026-12', at: '2026-12-31T09:00Z' },
  ...{
    id: '1',
    kind: 'skill',
    name: 'plan-first',
    days: '30',
    email: 'a@example.test',
    provider: 'openai',
    peak: '10-20',
  },
  ...Object.fromEntries(
    [
      'cause',
      'channel',
      'compacted',
      'flag',
      'loaded',
      'outcome',
      'per',
      'rule',
      'thread',
      'tool',
      'sort',
      'account',
      'instruction-lines',
    ].map((name) => [name, '1']),
  ),
};
/** What these routes cannot do without. */
const NEEDED = {
  component: 'kind=skill&name=plan-first',
  'retention/preview': 'days=30',
  'erasures/preview': 'person=tester',
};
const READS = ROUTES.filter(([method]) => method === 'GET');

const parameters: Target = {
  cases: 170,
  prepare({ api }) {
    const routes = ROUTES.filter(([method, route]) => /^(GET|DELETE)/.test(method) || /\/(test|retry)/.test(route));
    return async (random, index) => {
      const [method, route] = routes[index % routes.length];
      const params = new URLSearchParams(NEEDED[route] ?? (method === 'GET' ? '' : 'id=0'));
      for (const [name, value] of Object.entries(COMMON)) if (random.chance(0.2)) params.set(name, value);
      // Node itself refuses an address of over 16 KiB.
      const hostile = (value: string) => hostileText(random, value).slice(0, 800);
      for (const own of [...params.keys()]) if (random.chance(0.3)) params.set(own, hostile(params.get(own)));
      const [name, value] = random.pick(Object.entries<string>(random.chance(0.4) ? COMMON : PARTICULAR));
      params.append(name, hostile(value));
      return (await api.call(method, `${route}?${params}`)).ok;
    };
  },
};

/** What was stored must not break a rollup, an analysis or an answer. */
const readsAfterwards: Target = {
  async prepare({ api }) {
    // Catching up on all that the run stored is not one input's cost.
    for (const route of ['agent-flags', 'cache-misses', 'confusion', 'components', 'alerts'])
      await api.call('GET', route);
    return READS.map(
      ([, route]) =>
        async () =>
          (await api.call('GET', `${route}?${NEEDED[route] ?? ''}`)).ok,
    );
  },
};

export const REQUESTS = {
  'collector-batches': bodies(70, /^(facts|inventories|scans)$/),
  'price-lists': bodies(20, /^prices$/),
  'api-bodies': bodies(120, /./),
  destinations,
  'reads-afterwards': readsAfterwards,
  'query-parameters': parameters,
};
