import type { EventFact, Fact } from '@/lib/core/facts';
import { type Place, requestOf } from '../builders';
import { name, tokens } from '../fields';
import { type Json, Skip } from '../format';
import { idWithin } from './threads';

/** As Codex reports it: `input` includes cache reads and writes, and `output` includes reasoning. */
export interface Usage {
  input: number;
  cached: number;
  written: number;
  output: number;
  reasoning: number;
}

type Request = Fact<'requests'>;

const STANDARD_TIERS = ['default', 'auto', 'standard'];

export function usageOf(counts: Json): Usage {
  const [input, output] = [tokens(counts.input_tokens), tokens(counts.output_tokens)];
  if (input === null || output === null) throw new Skip('usage without token counts');
  const cached = tokens(counts.cached_input_tokens) ?? 0;
  const written = tokens(counts.cache_write_input_tokens) ?? 0;
  if (cached + written > input) throw new Skip('more cached tokens than input tokens');
  return { input, cached, written, output, reasoning: tokens(counts.reasoning_output_tokens) ?? 0 };
}

/** Telemetry has no response id, so all channels key on thread and counts. Older ones lack the count of writes. */
export function requestId(place: Place, { input, cached, output, reasoning }: Usage): string {
  return idWithin(place, 'request', input, cached, output, reasoning);
}

export function requestFrom(
  event: EventFact,
  { input, cached, written, output, reasoning }: Usage,
  known: Partial<Pick<Request, 'purpose' | 'tier' | 'webSearches' | 'setup'>>,
): Request {
  const uncached = input - cached - written;
  return requestOf(event, { input: uncached, cacheRead: cached, cacheWrite: written, output, reasoning, ...known });
}

/** Fast mode is the provider's priority tier, and is priced as that. */
export function tierOf(value: unknown): string | null {
  const tier = name(value);
  if (tier === null || STANDARD_TIERS.includes(tier)) return null;
  return tier === 'fast' ? 'priority' : tier;
}
