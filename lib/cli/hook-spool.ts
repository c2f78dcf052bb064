import { spoolIn } from '@/collectors/runtime/spool';
import { drainSpool, followSpool } from '@/collectors/runtime/spool-drain';
import type { FactSink } from '@/lib/core/batch';
import { describeError } from '@/lib/core/errors';
import { plural } from '@/lib/core/text';
import { installScript } from '@/lib/hook/install';
import { say } from './output';

const onError = (error: unknown): void => say(`Could not store hook events, which will wait: ${describeError(error)}`);

/** Returns how many events were waiting. */
export async function importHooks(dataFolder: string, sink: FactSink, person: string | null): Promise<number> {
  installScript(dataFolder);
  const events = await drainSpool(spoolIn(dataFolder), sink, { person });
  if (events > 0) say(`Read ${plural(events, 'hook event')}.`);
  return events;
}

export function followHooks(
  dataFolder: string,
  sink: FactSink,
  options: { person: string | null; signal: AbortSignal },
): Promise<void> {
  installScript(dataFolder);
  return followSpool(spoolIn(dataFolder), sink, { ...options, onError });
}
