import type { EventFact, Fact } from '@/lib/core/facts';
import type { Purpose } from '@/lib/core/vocabulary';
import { requestOf } from '../builders';
import { numeric, tokens } from '../fields';
import { Skip } from '../format';
import { keyWithin } from './sessions';

/** `input` includes `cached`. `thoughts` and `tool`, the prompts of server-side tools, come on top. */
export type Usage = Partial<Record<'input' | 'cached' | 'tool' | 'output' | 'thoughts', unknown>>;

/** Null when the reply reported no usage. */
export function requestFrom(event: EventFact, usage: Usage, purpose: Purpose): Fact<'requests'> | null {
  const counted = (kind: keyof Usage): number => tokens(numeric(usage[kind])) ?? 0;
  const [input, cached, tool] = [counted('input'), counted('cached'), counted('tool')];
  const [output, thoughts] = [counted('output'), counted('thoughts')];
  if (cached > input) throw new Skip('more cached tokens than input tokens');
  if (input + tool + output + thoughts === 0) return null;
  // Files have no response id, so a turn goes by its counts. Other requests are in telemetry alone, and often alike.
  const id = keyWithin(event, 'request', input, cached, tool, output, thoughts, purpose === 'turn' ? null : event.at);
  return requestOf(
    { ...event, id },
    {
      purpose,
      input: input - cached + tool,
      cacheRead: cached,
      cacheWrite: 0,
      output: output + thoughts,
      reasoning: thoughts,
      prompt: input,
    },
  );
}
