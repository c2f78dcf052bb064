import { existsSync } from 'node:fs';
import type { ImportResult } from '@/collectors/runtime/import-files';
import type { ImportProgress } from '@/lib/core/answers';
import { describeError } from '@/lib/core/errors';
import { openDataFolder } from '@/lib/installation/data-folder';
import type { Service } from '@/lib/service/service';
import { modeOf } from '../addresses';
import { agentFolders, localSender } from '../agent-folders';
import type { StorageOptions } from '../backend';
import { HarnessFollower } from '../harness-scans';
import { followHooks } from '../hook-spool';
import { importSummary } from '../import-summary';
import { say, showProgress, warn } from '../output';
import { type ListenOptions, serveUntil } from '../serving';
import { stopOnSignal } from '../stop-signal';

/** A few new lines are not worth a progress bar or a message. */
const BACKLOG_BYTES = 8 * 2 ** 20;

export interface ServeOptions extends StorageOptions, ListenOptions {
  watch: boolean;
  person?: string;
}

export async function runServe(options: ServeOptions): Promise<void> {
  const folders = options.watch ? agentFolders() : [];
  // The first folder is shown even when missing, as the place where history is expected.
  const following = (): { path: string; exists: boolean }[] =>
    folders.map((path) => ({ path, exists: existsSync(path) })).filter(({ exists }, index) => exists || index === 0);
  let importing: ImportProgress | null = null;

  async function followAgents(service: Service, signal: AbortSignal): Promise<void> {
    const { follow } = await import('@/collectors/runtime/follow');
    for (const { path, exists } of following()) say(exists ? `Following ${path}` : `Waiting for history in ${path}`);
    if (modeOf(options.host, options.publicUrl) === 'team' && following().some(({ exists }) => exists))
      warn('The team sees every project in that history, personal ones too. --no-watch stops more being read.');
    let isFirst = true;
    let lastError = '';
    const scanning = { machine: folder.machine, person: sender.person, roots: folders, signal };
    const harnesses = new HarnessFollower(service, scanning);
    await follow(folders, service, {
      signal,
      ...sender,
      onProgress(progress: ImportProgress): void {
        if (!isFirst && progress.totalBytes < BACKLOG_BYTES) return;
        importing = progress;
        showProgress(progress);
      },
      async onImported(result: ImportResult): Promise<void> {
        if (importing) {
          await service.settle();
          for (const line of importSummary(result)) say(line);
        }
        if (isFirst || result.sawProject) harnesses.look();
        [importing, isFirst, lastError] = [null, false, ''];
      },
      onError(error: unknown): void {
        const cause = describeError(error);
        if (cause !== lastError) warn(`Could not import, and will try again: ${cause}`);
        [importing, lastError] = [null, cause];
      },
    });
    await harnesses.stop();
  }

  const folder = openDataFolder(options.dataDir);
  const sender = localSender(options.person);
  await serveUntil(stopOnSignal(), {
    ...options,
    folder,
    sender,
    activity: () => ({ demo: false, following: following(), importing }),
    async alongside(service: Service, signal: AbortSignal): Promise<void> {
      const hooks = followHooks(folder.path, service, { ...sender, signal });
      await Promise.all([hooks, options.watch && followAgents(service, signal)]);
    },
  });
}
