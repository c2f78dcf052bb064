import type { ThreadNode } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import type { Priced } from '../../_lib/measures';

export interface TreeRow extends ThreadNode {
  depth: number;
  /** Its own requests and those of everything below it. */
  inclusive: Priced;
}

/** Each thread, followed by those it started. */
export function flattenTree(nodes: ThreadNode[], depth = 0): TreeRow[] {
  return nodes.flatMap((node) => {
    const below = flattenTree(node.children, depth + 1);
    const family = [node, ...below];
    const inclusive = {
      requests: sumOf(family, (member) => member.requests),
      unpricedRequests: sumOf(family, (member) => member.unpricedRequests),
    };
    return [{ ...node, depth, inclusive }, ...below];
  });
}
