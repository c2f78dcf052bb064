// What the commands of an enrolled machine share.
import { changeChoices, OWN_SETUP } from '@/lib/collector/choices';
import { requireEnrolment } from '@/lib/collector/enrolment';
import { collectNow, isRunning, type Reporting, surveyNow } from '@/lib/collector/instance';
import { type ProjectRow, type Projects, readProjects } from '@/lib/collector/projects';
import { UserError } from '@/lib/core/errors';
import { countOf } from '@/lib/core/format';
import { printable } from '@/lib/core/text';
import { collectorFolderIn } from '@/lib/installation/collector-places';
import { dataFolderPath } from '@/lib/installation/data-folder';
import { say, showProgress, tableOf } from './output';
import { ask, canAsk, picksIn } from './questions';

const MOST_NAMED = 5;
export const REPORTING: Reporting = { log: say, onProgress: showProgress };

export function enrolledFolder(dataDir?: string): string {
  const folder = collectorFolderIn(dataFolderPath(dataDir));
  requireEnrolment(folder);
  return folder;
}

/** A running collector keeps them current by itself. */
export async function currentProjects(folder: string): Promise<Projects> {
  if (!isRunning(folder)) await surveyNow(folder, REPORTING);
  return readProjects(folder);
}

export function projectTable(
  rows: ProjectRow[],
  title: string,
  cell: (row: ProjectRow, index: number) => string,
): Promise<string> {
  const body = rows.map((row, index) => {
    const folder = row.folder === OWN_SETUP ? 'Your own skills, agents, hooks and plan limits' : row.folder;
    return [cell(row, index), row.name, folder, `${row.sessions ?? ''}`, row.lastAt?.slice(0, 10) ?? ''].map(printable);
  });
  return tableOf([title, 'Project', 'Folder', 'Sessions', 'Last used'], body, 3);
}

const waitingIn = ({ rows }: Projects): ProjectRow[] => rows.filter(({ standing }) => standing === 'waiting');

/** What is held that the person may not know of. */
export function heldNotes(projects: Projects): string[] {
  const names = waitingIn(projects).map(({ name }) => name);
  const named = [...names.slice(0, MOST_NAMED), ...(names.length > MOST_NAMED ? ['…'] : [])].join(', ');
  const { strayed, unplaced } = projects.held;
  return [
    names.length > 0 && `Held until you choose: ${named}. Run "harnessmeter projects".`,
    strayed > 0 && `Held for having moved into a project that is not approved: ${countOf(strayed, 'session')}.`,
    unplaced > 0 && `Held for not saying where they started: ${countOf(unplaced, 'session')}.`,
  ].filter((note) => note !== false);
}

/** On a terminal, asks about the projects that have no answer. Returns whether it got one. */
export async function askAboutProjects(folder: string): Promise<boolean> {
  const rows = waitingIn(readProjects(folder));
  if (rows.length === 0 || !canAsk()) return false;
  say('Nothing of these has been sent. Approving one sends its counts, costs and names, never prompts or code.');
  process.stderr.write(await projectTable(rows, '', (_, index) => `${index + 1}`));
  for (;;) {
    const answer = await ask('Send which? Numbers such as "1 3-5", "all", "none", or Enter to decide later: ');
    if (answer === '') return false;
    const picks = picksIn(answer, rows.length);
    if (!picks) continue;
    changeChoices(folder, {
      answers: Object.fromEntries(rows.map((row, index) => [row.folder, picks.includes(index)])),
    });
    return true;
  }
}

/** Fails unless all that is approved has been acknowledged. */
export async function sendNow(folder: string): Promise<void> {
  const { sent, problem } = await collectNow(folder, REPORTING);
  if (problem) throw new UserError(problem.message);
  const harnesses = countOf(sent.inventories, 'inventory', 'inventories');
  say(`Sent ${countOf(sent.facts, 'fact')} and ${harnesses}. ${requireEnrolment(folder).server} is up to date.`);
  for (const note of heldNotes(readProjects(folder))) say(note);
}
