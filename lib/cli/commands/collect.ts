import { changeChoices } from '@/lib/collector/choices';
import { requireEnrolment } from '@/lib/collector/enrolment';
import { readProjects } from '@/lib/collector/projects';
import { askAboutProjects, currentProjects, enrolledFolder, heldNotes, REPORTING, sendNow } from '../collecting';
import { say } from '../output';
import { canAsk } from '../questions';
import { stopOnSignal } from '../stop-signal';

interface CollectOptions {
  dataDir?: string;
  once?: boolean;
  dryRun?: boolean;
  resend?: boolean;
  background?: boolean;
}

export async function runCollect({ dataDir, once, dryRun, resend, background }: CollectOptions): Promise<void> {
  const folder = enrolledFolder(dataDir);
  const rewind = (state: string): unknown => resend && changeChoices(state, { resendAt: Date.now() });
  if (dryRun) {
    const { rehearse } = await import('@/lib/collector/rehearsal');
    await rehearse(folder, requireEnrolment(folder), REPORTING, (copy) => {
      rewind(copy);
      for (const note of heldNotes(readProjects(copy))) say(note);
    });
    return say('This was a dry run: nothing was sent.');
  }

  rewind(folder);
  if (canAsk()) {
    await currentProjects(folder);
    await askAboutProjects(folder);
  }
  if (once) return sendNow(folder);
  const stop = stopOnSignal();
  await (await import('@/lib/collector/daemon')).runCollector(folder, { log: say, stop, background });
}
