// The projects as a person sees and names them.
import path from 'node:path';
import { statOf } from '@/collectors/harness/stamp';
import { realPathOf } from '@/collectors/harness/tree';
import { UserError } from '@/lib/core/errors';
import { instantOrNull } from '@/lib/core/instants';
import { OWN_SETUP, readChoices, type Standing, standingOf } from './choices';
import { projectOf, Whereabouts } from './whereabouts';

export interface ProjectRow {
  name: string;
  /** What choices are kept by. For the own setup it is its name. */
  folder: string;
  standing: Standing;
  sessions: number | null;
  lastAt: string | null;
}

export interface Projects {
  rows: ProjectRow[];
  /** Whether later ones are sent without asking. */
  all: boolean;
  /** Sessions that are held for another reason than their own project's answer. */
  held: { unplaced: number; strayed: number };
}

export function readProjects(stateFolder: string): Projects {
  const [choices, whereabouts] = [readChoices(stateFolder), new Whereabouts(stateFolder)];
  const seen = whereabouts.projects();
  const others = [...new Set([...Object.keys(choices.answers), OWN_SETUP])]
    .filter((folder) => !seen.some((project) => project.folder === folder))
    .sort((a, b) => Number(a === OWN_SETUP) - Number(b === OWN_SETUP))
    .map((folder) => ({ folder, sessions: folder === OWN_SETUP ? null : 0, lastAt: 0 }));
  const rows = [...seen, ...others].map(({ folder, sessions, lastAt }) => ({
    name: path.basename(folder, '.git') || folder,
    folder,
    standing: standingOf(choices, folder),
    sessions,
    lastAt: instantOrNull(lastAt),
  }));
  return { rows, all: choices.all, held: whereabouts.held(choices) };
}

function folderNamed(rows: ProjectRow[], given: string): string {
  const exact = rows.find(({ folder }) => folder === given);
  const named = exact ? [exact] : rows.filter(({ name }) => name === given);
  if (named.length > 1) {
    const folders = named.map(({ folder }) => folder).join(', ');
    throw new UserError(`Several projects are called "${given}". Give one of their folders: ${folders}.`);
  }
  const place = path.resolve(given);
  const known = named[0] ?? rows.find(({ folder }) => folder === place);
  if (known) return known.folder;
  // One in which no session has run yet.
  if (given && statOf(place)?.isDirectory()) return projectOf(realPathOf(place)).folder;
  throw new UserError(`There is no project or folder "${given}". Run "harnessmeter projects" to see them.`);
}

/** One answer for each of the projects, by name or by folder. */
export function answersFor(stateFolder: string, names: string[], sent: boolean): Record<string, boolean> {
  const { rows } = readProjects(stateFolder);
  return Object.fromEntries(names.map((given) => [folderNamed(rows, given), sent]));
}
