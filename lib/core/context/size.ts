import type { PeakRange, ThreadRow } from '../answers';
import { UserError } from '../errors';
import { formatCompact, formatPercent } from '../format';

export interface Ceiling {
  tokens: number;
  name: 'reported window' | 'model limit';
}

/** What a thread's context may be measured against. No size is ever assumed. */
export function ceilingOf(thread: Pick<ThreadRow, 'windowTokens' | 'modelLimitTokens'>): Ceiling | null {
  if (thread.windowTokens) return { tokens: thread.windowTokens, name: 'reported window' };
  return thread.modelLimitTokens ? { tokens: thread.modelLimitTokens, name: 'model limit' } : null;
}

export function describeOccupancy(tokens: number, ceiling: Ceiling | null): string {
  if (!ceiling) return 'window unknown';
  return `${formatPercent(tokens / ceiling.tokens)} of ${formatCompact(ceiling.tokens)} ${ceiling.name}`;
}

/** `peak=100000-150000`, or `peak=100000-` for no upper end. */
export function parsePeakRange(params: URLSearchParams): PeakRange | undefined {
  const text = params.get('peak');
  if (!text) return undefined;
  const [, from, to] = text.match(/^(\d{1,9})-(\d{0,9})$/) ?? [];
  if (!from || (to && Number(to) <= Number(from))) {
    throw new UserError(`"${text}" is not a range of tokens. Write it like 100000-150000, or 100000-.`);
  }
  return { fromTokens: Number(from), toTokens: to ? Number(to) : null };
}

export const peakParam = ({ fromTokens, toTokens }: PeakRange): string => `${fromTokens}-${toTokens ?? ''}`;

export function describePeakRange({ fromTokens, toTokens }: PeakRange): string {
  if (toTokens === null) return `${formatCompact(fromTokens)} or more`;
  return fromTokens === 0
    ? `Under ${formatCompact(toTokens)}`
    : `${formatCompact(fromTokens)} to ${formatCompact(toTokens)}`;
}
