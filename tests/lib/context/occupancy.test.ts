import fc from 'fast-check';
import { expect, test } from 'vitest';
import { thin } from '@/lib/context/occupancy';
import { parseThreadName, threadName } from '@/lib/core/thread-names';

test('thinning keeps order, the peak and the lowest point', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(), { minLength: 1, maxLength: 300, size: 'max' }), (sizes) => {
      const kept = thin(
        sizes.map((tokens, at) => ({ tokens, at })),
        20,
      );
      expect(kept.length).toBeLessThanOrEqual(20);
      expect(kept).toEqual(kept.toSorted((a, b) => a.at - b.at));
      expect(kept.map(({ tokens }) => tokens)).toEqual(
        expect.arrayContaining([Math.max(...sizes), Math.min(...sizes)]),
      );
    }),
  );
});

test("a thread's name gives back its session and agent, whatever they hold", () => {
  const id = fc.string({ unit: fc.constantFrom('a', '/', '%', '2F', '25') });
  fc.assert(
    fc.property(id, id, (session, thread) => {
      expect(parseThreadName(threadName({ session, thread }))).toEqual({ session, thread });
    }),
  );
});
