import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { batchSchema } from '@/lib/core/batch';
import { tolerantUploadSchema } from '@/lib/core/protocol';
import { byKind, factsAndRedelivery } from '../../support/arbitrary-facts';

const ODD = [undefined, null, '', 'a\0', 'x'.repeat(5000), -1, 0.5, 2 ** 53, true, [], {}];

test.each(Object.entries({ batchSchema, tolerantUploadSchema }))('%s takes the same when compiled', (_, plain) => {
  const compiled = z.compile(plain, { strict: true });
  const outcomes = new Set<boolean>();
  const same = ({ entries: [[kind, fact], ...others] }, nth: number, odd: unknown) => {
    const fields = [...Object.keys(fact), 'unknown'];
    const reordered = Object.fromEntries(Object.entries(fact).reverse());
    for (const first of [reordered, { ...fact, [fields[nth % fields.length]]: odd }]) {
      const body = { facts: byKind([[kind, first], ...others]), checkpoints: [] };
      const { success, data } = plain.safeParse(body);
      expect(compiled.safeParse(body).data).toStrictEqual(data);
      outcomes.add(success);
    }
  };
  fc.assert(fc.property(factsAndRedelivery, fc.nat(), fc.constantFrom(...ODD), same));
  expect(outcomes.size).toBe(2);
});
