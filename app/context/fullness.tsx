import type { ReactNode } from 'react';
import { ceilingOf } from '@/lib/core/context/size';
import { formatCompact, formatPercent } from '@/lib/core/format';
import { Qualified, Unknown } from '../_components/ui/cells';

/** A share of the window, which says where the window's size came from. */
export function Fullness({ tokens, of }: { tokens: number; of: Parameters<typeof ceilingOf>[0] }): ReactNode {
  const ceiling = ceilingOf(of);
  if (!ceiling)
    return <Unknown why="The client reported no window, and the model’s limit is not known">Window unknown</Unknown>;
  const by = `of ${formatCompact(ceiling.tokens)} ${ceiling.name}`;
  return <Qualified value={formatPercent(tokens / ceiling.tokens)} by={by} />;
}
