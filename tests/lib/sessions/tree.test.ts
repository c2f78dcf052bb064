import fc from 'fast-check';
import { expect, test } from 'vitest';
import { growTree } from '@/lib/sessions/tree';

test('whatever parents are recorded, each thread appears once and costs add up', () => {
  const name = fc.constantFrom('main', 'a', 'b', 'c', 'd');
  fc.assert(
    fc.property(fc.uniqueArray(name), fc.array(fc.tuple(name, name)), (threads, parents) => {
      const nodes = threads.map((thread) => ({ thread, startedAt: thread, costUsd: 1, children: [] }));
      const roots = growTree(nodes, new Map(parents), 'main');
      const flatten = (level) => level.flatMap((node) => [node.thread, ...flatten(node.children)]);
      expect(flatten(roots).sort()).toEqual(threads.toSorted());
      for (const node of nodes) expect(node.inclusiveCostUsd).toBe(flatten([node]).length);
      if (threads.includes('main')) expect(roots).toMatchObject([{ thread: 'main' }]);
    }),
  );
});
