import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import type { Sender } from '@/collectors/format';
import { sourceOf, spoolIn } from '@/collectors/runtime/spool';
import { drainSpool, followSpool } from '@/collectors/runtime/spool-drain';
import type { FactSink } from '@/lib/core/batch';
import { describeError } from '@/lib/core/errors';
import { countOf } from '@/lib/core/format';
import { installScript } from '@/lib/hook/install';
import { say } from './output';

const onError = (error: unknown): void => say(`Could not store hook events, which will wait: ${describeError(error)}`);

/** Events that are already waiting do not depend on it. */
function refreshScript(dataFolder: string): void {
  try {
    installScript(dataFolder);
    // On an enrolled machine, the hook fills this spool only if it is there.
    mkdirSync(spoolIn(dataFolder), { recursive: true, mode: 0o700 });
  } catch (error) {
    say(`Could not update the hook script: ${describeError(error)}`);
  }
}

export function hooksAreWaiting(dataFolder: string): boolean {
  return existsSync(spoolIn(dataFolder)) && readdirSync(spoolIn(dataFolder)).some(sourceOf);
}

export async function importHooks(dataFolder: string, sink: FactSink, sender: Sender): Promise<void> {
  refreshScript(dataFolder);
  const events = await drainSpool(spoolIn(dataFolder), sink, sender);
  if (events > 0) say(`Read ${countOf(events, 'hook event')}.`);
}

export function followHooks(
  dataFolder: string,
  sink: FactSink,
  options: Sender & { signal: AbortSignal },
): Promise<void> {
  refreshScript(dataFolder);
  return followSpool(spoolIn(dataFolder), sink, { ...options, onError });
}
