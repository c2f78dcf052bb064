// Whatever is stored, and in whatever order, the parts add up to the whole.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WORK_UNITS } from '@/lib/core/agents/flags';
import { sumOf } from '@/lib/core/collections';
import { flattenTree } from '@/lib/core/sessions/tree';
import { byKind, factsAndRedelivery } from '../../support/arbitrary-facts';
import { batchOf, query, testService } from '../../support/service';
import { Script } from './script';

const { service, empty, totals, by } = await testService();
const one = fc.constantFrom;
const cost = (rows) => sumOf(rows, (row) => row.costUsd);
const same = (a, b) => expect(a).toBeCloseTo(b, 7);

async function expectPeriodToAddUp(text) {
  const [whole, asked] = [await totals(text), query(text)];
  const [sessions, agents] = [(await service.sessions(asked)).rows, (await service.agents(asked)).rows];
  const lists = [sessions, agents];
  for (const unit of WORK_UNITS) {
    const { rows, remainder } = await service.workCosts(asked, unit);
    lists.push([...rows, remainder]);
  }
  for (const rows of lists) {
    same(cost(rows), whole.costUsd);
    expect(sumOf(rows, (row) => row.requests)).toBe(whole.requests);
    expect(sumOf(rows, (row) => row.unpricedRequests)).toBe(whole.unpricedRequests);
  }
  for (const { costUsd, startupCostUsd, workCostUsd, inclusiveCostUsd } of agents) {
    same(startupCostUsd + workCostUsd, costUsd);
    expect(Math.min(startupCostUsd, workCostUsd, inclusiveCostUsd - costUsd)).toBeGreaterThanOrEqual(0);
    expect(inclusiveCostUsd).toBeLessThanOrEqual((await totals()).costUsd);
  }
}

async function expectSessionsToAddUp() {
  for (const { session, costUsd, requests } of await by('session')) {
    const { tree, why, flags } = await service.session(session);
    const nodes = flattenTree(tree);
    expect(sumOf(nodes, (node) => node.requests)).toBe(requests);
    same(cost(nodes), costUsd);
    same(
      sumOf(tree, (root) => root.inclusiveCostUsd),
      costUsd,
    );
    for (const node of nodes) same(node.inclusiveCostUsd, cost(flattenTree([node])));
    same(sumOf(Object.values(why.parts), Number), costUsd);

    const points = (await service.timeline(session)).lanes.flatMap((lane) => lane.points.costUsd);
    expect(points.length).toBe(requests);
    same(sumOf(points, Number), costUsd);
    const stored = await service.agentFlags({ tz: 'UTC', filters: { session: [session] } });
    expect(stored.total).toBe(flags.length);
    expect(sumOf(flags, (flag) => flag.avoidableCostUsd ?? 0)).toBeLessThanOrEqual(costUsd);
  }
}

const thread = one('', 'a', 'b', 'c', 'd');
const second = one(0, 1, 5, 1000, 50_000, 90_000);
const turn = fc.record({
  ...{ write: one(0, 30_000), read: one(0, 150_000), output: one(0, 7, 2000), calls: one([], ['Edit']) },
  ...{
    branch: one(null, 'main', 'cart', 'tax'),
    skill: one(null, 'commit', 'plan'),
    purpose: one('turn', 'turn', 'side'),
  },
  ...{ model: one('claude-opus-5-6', 'claude-haiku-5-5', 'homegrown'), speed: one(null, 'fast') },
});
const step = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(one('turn'), thread, second, turn) },
  { weight: 2, arbitrary: fc.tuple(one('agent'), thread, one('writer', 'reviewer'), one(null, 'a', 'b', 'c', 'gone')) },
  fc.tuple(one('signal'), one(''), second, one('prompt', 'pull-request'), fc.record({ subject: one('#1', '#2') })),
);
const session = fc.tuple(
  fc.record({ project: one(null, 'shop', 'api'), team: one(null, 'red') }),
  fc.array(step, { maxLength: 25, size: 'max' }),
);
const narrowing = one(
  'from=2026-12-16',
  'to=2026-12-15&tz=Asia/Kolkata',
  'agent=reviewer',
  'branch=cart',
  'purpose=side',
  'project=(none)&model=claude-opus-5-6',
);

test('agents add up to their session, and sessions, skills, branches and pull requests to any period', async () => {
  const property = fc.asyncProperty(fc.array(session, { minLength: 1, maxLength: 3 }), narrowing, async (all, text) => {
    await empty();
    for (const [about, steps] of all) {
      await steps.reduce((script, [method, ...args]) => script[method](...args), new Script(about)).store(service);
    }
    await expectPeriodToAddUp('');
    await expectPeriodToAddUp(text);
    await expectSessionsToAddUp();
  });
  await fc.assert(property, { numRuns: 20, endOnFailure: true });
});

test('they still do after copies move between sessions and history is repriced', async () => {
  const property = fc.asyncProperty(factsAndRedelivery, async ({ batches }) => {
    await empty();
    for (const batch of batches) {
      await service.ingest(batchOf(byKind(batch)));
      await service.agents(query());
    }
    await service.setPrices({ rates: [], discounts: [{ model: '*', percent: 15 }] });
    await expectPeriodToAddUp('');
    await expectSessionsToAddUp();
  });
  await fc.assert(property, { numRuns: 6, endOnFailure: true });
});
