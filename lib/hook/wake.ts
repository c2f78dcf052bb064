import fs from 'node:fs';
import path from 'node:path';
import { launcherIn, PULSE_MS, pulseIn } from '@/lib/installation/collector-places';

/** Detached, so that it outlives the agent and holds none of its pipes. */
export async function startCollector(folder: string): Promise<void> {
  fs.writeFileSync(pulseIn(folder), '', { mode: 0o600 });
  const [node, ...words] = JSON.parse(fs.readFileSync(launcherIn(folder), 'utf8'));
  // Loaded only now, since it would slow every other run of the hook.
  const { spawn } = await import('node:child_process');
  const child = spawn(node, words, { cwd: path.dirname(folder), detached: true, stdio: 'ignore', windowsHide: true });
  child.on('error', () => {}).unref();
}

/** One that cannot start is tried once a minute at most. */
export function wakeCollector(folder: string): void {
  const pulse = fs.statSync(pulseIn(folder), { throwIfNoEntry: false });
  if (!pulse || Math.abs(Date.now() - pulse.mtimeMs) > 4 * PULSE_MS) startCollector(folder).catch(() => {});
}
