import type { ThreadNode } from '@/lib/core/answers';
import { compareText, sumOf } from '@/lib/core/collections';

/**
 * Hangs each thread under its parent, or under `main` when the parent is unknown or made no request. Every thread
 * appears exactly once, even if the recorded parents form a loop.
 */
export function growTree(nodes: ThreadNode[], parents: Map<string, string>, main: string): ThreadNode[] {
  const byName = new Map(nodes.map((node) => [node.thread, node]));
  const placedUnder = new Map<ThreadNode, ThreadNode>();
  const isBelow = (node: ThreadNode | undefined, ancestor: ThreadNode): boolean =>
    node !== undefined && (node === ancestor || isBelow(placedUnder.get(node), ancestor));

  const roots: ThreadNode[] = [];
  for (const node of nodes.toSorted((a, b) => compareText(a.startedAt, b.startedAt))) {
    const candidates = node.thread === main ? [] : [byName.get(parents.get(node.thread) ?? main), byName.get(main)];
    const parent = candidates.find((candidate) => candidate && !isBelow(candidate, node));
    if (parent) placedUnder.set(node, parent);
    (parent?.children ?? roots).push(node);
  }

  const addUp = (node: ThreadNode): number => {
    node.inclusiveCostUsd = node.costUsd + sumOf(node.children, addUp);
    return node.inclusiveCostUsd;
  };
  roots.forEach(addUp);
  return roots;
}
