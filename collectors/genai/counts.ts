import type { Fact } from '@/lib/core/facts';
import { unlessStandard } from '../anthropic-usage';
import { requestOf } from '../builders';
import type { Usage } from './reading';

/** Token counts as a source gives them. Null is absent. */
export interface Counts {
  input: number | null;
  output: number | null;
  cacheRead?: number | null;
  cacheWrite?: number | null;
  reasoning?: number | null;
  total?: number | null;
  /** Anthropic's API leaves cached tokens out of its input count, and some instrumentations pass that on. */
  inputIsUncached?: boolean;
}

type Terms = Partial<Pick<Fact<'requests'>, 'purpose' | 'cacheWrite1h' | 'tier' | 'webSearches'>>;

/** OpenAI has two more names for its standard tier. */
export const tierOf = (value: unknown): string | null =>
  value === 'default' || value === 'auto' ? null : unlessStandard(value);

/** Converts to kinds that do not overlap. Null if there is nothing but zeros, which is how some SDKs say "unknown". */
export function usageOf(counts: Counts, terms: Terms = {}): Usage | null {
  const { cacheRead = null, cacheWrite = null } = counts;
  const [given, visible, reasoning] = [counts.input ?? 0, counts.output ?? 0, counts.reasoning ?? 0];
  const cached = (cacheRead ?? 0) + (cacheWrite ?? 0);
  if (given + visible + cached === 0) return null;

  // Google and xAI count reasoning beside the output, which shows in their total.
  const output = counts.total === given + visible + reasoning ? visible + reasoning : visible;
  return (event) => {
    // An input smaller than its cached part cannot include it. From any other provider that is a fault.
    const uncached = counts.inputIsUncached || (given < cached && /claude/i.test(event.model ?? ''));
    const input = uncached ? given : given - cached;
    const final = counts.output !== null || terms.purpose === 'side';
    return [requestOf(event, { input, output, cacheRead, cacheWrite, reasoning, final, ...terms })];
  };
}
