import { expect, test } from 'vitest';
import { z } from 'zod';
import { clauseOf, conditionSchema } from '@/lib/core/components/conditions';

const read = (written: unknown) => clauseOf(conditionSchema.parse(written));

test('a share is a percentage or a fraction', () => {
  for (const below of ['2%', '2 %', '2.0%', 0.02]) {
    expect(read({ 'use-rate': { below } })).toEqual({ test: 'use-rate', below: 0.02 });
  }
});

test('several keys must all hold, and lists nest', () => {
  expect(read({ after: '2027-06-01', any: [{ 'days-unused': 60 }, { 'no-worse-without': true }] })).toMatchObject({
    join: 'all',
    parts: [{ day: '2027-06-01' }, { join: 'any', parts: [{ days: 60 }, { margin: 0.1 }] }],
  });
});

test.each([
  [{ 'use-rate': { below: 2 } }, 'use-rate.below', 'such as 2% or 0.02'],
  [{ 'use-rate': { below: '0%' } }, 'use-rate.below', 'such as 2% or 0.02'],
  [{ 'use-rate': '2%' }, 'use-rate', '{ below: 2% }'],
  [{ all: [{ 'use-rat': { below: '2%' } }] }, 'all.0', 'use-rat'],
  [{ any: [{}] }, 'any.0', 'at least one'],
  [{ after: '2027-02-30' }, 'after', 'such as 2027-06-01'],
  [{ 'failure-rate': { of: 'compaction', tool: 'Edit', below: '5%' } }, 'failure-rate.tool', 'no tool'],
  [{ all: Array(3).fill({ any: Array(7).fill({ 'days-unused': 9 }) }) }, '', 'at most 20'],
])('%j is refused with its place and a fix', (written, path, fix) => {
  const [issue] = conditionSchema.safeParse(written).error?.issues ?? [];
  expect([issue?.path.join('.'), issue?.message]).toEqual([path, expect.stringContaining(fix)]);
});

test('it converts to a JSON Schema', () => {
  expect(JSON.stringify(z.toJSONSchema(conditionSchema))).toContain('no-worse-without');
});
