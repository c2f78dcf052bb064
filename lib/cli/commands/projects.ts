import { changeChoices, type Standing } from '@/lib/collector/choices';
import { answersFor, readProjects } from '@/lib/collector/projects';
import { readStatus } from '@/lib/collector/status';
import { UserError } from '@/lib/core/errors';
import { askAboutProjects, currentProjects, enrolledFolder, heldNotes, projectTable, sendNow } from '../collecting';
import { printJson, say } from '../output';

interface Options {
  dataDir?: string;
  all?: boolean;
}

const STANDINGS: Record<Standing, string> = { sent: 'Sent', kept: 'Kept here', waiting: 'Not chosen' };

export async function listProjects({ dataDir, format }: Options & { format: string }): Promise<void> {
  const folder = enrolledFolder(dataDir);
  const before = await currentProjects(folder);
  if (format === 'json') return printJson(before);
  const answered = await askAboutProjects(folder);
  const projects = answered ? readProjects(folder) : before;
  process.stdout.write(await projectTable(projects.rows, 'State', ({ standing }) => STANDINGS[standing]));
  if (projects.all) say('Projects that appear later are sent without asking.');
  if (answered) return sendNow(folder);
  for (const note of [...heldNotes(projects), readStatus(folder)?.problem?.message]) if (note) say(note);
}

async function folderToChange(names: string[], { dataDir, all }: Options): Promise<string> {
  if (names.length === 0 && !all) throw new UserError('Name a project, or give --all.');
  const folder = enrolledFolder(dataDir);
  await currentProjects(folder);
  return folder;
}

export async function approveProjects(names: string[], options: Options): Promise<void> {
  const folder = await folderToChange(names, options);
  const answers = answersFor(folder, names, true);
  changeChoices(folder, { answers, ...(options.all && { all: true }) });
  say(`Approved: ${options.all ? 'every project that was not withdrawn' : Object.keys(answers).join(', ')}.`);
  await sendNow(folder);
}

export async function withdrawProjects(names: string[], options: Options): Promise<void> {
  const folder = await folderToChange(names, options);
  const answers = answersFor(folder, options.all ? readProjects(folder).rows.map((row) => row.folder) : names, false);
  changeChoices(folder, { answers, ...(options.all && { all: false }) });
  say(
    `Kept on this machine from now on: ${Object.keys(answers).join(', ')}. What was already sent stays on the server.`,
  );
}
