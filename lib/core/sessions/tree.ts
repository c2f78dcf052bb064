import type { Spend, ThreadNode } from '../answers';
import { sumOf } from '../collections';

export interface TreeRow extends ThreadNode {
  depth: number;
  /** Its own requests and those of everything below it. */
  inclusive: Omit<Spend, 'costUsd'>;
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
