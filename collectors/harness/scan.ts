import { homedir } from 'node:os';
import path from 'node:path';
import { byKindThenName } from '@/lib/core/components/names';
import { type Inventory, inventorySchema } from '@/lib/core/harness/inventory';
import { cleanName } from '@/lib/core/text';
import { validate } from '@/lib/core/validate';
import { shortHash } from '../hash';
import { findRepository } from '../repositories';
import { checkPages } from './checks';
import { CLIENT_FILES, type HarnessClient } from './clients';
import { readDeclarations } from './declarations';
import { type CheckedOut, checkedOut, OUTSIDE_GIT } from './git';
import { addImports, addInstructions } from './instructions';
import { notePreloads } from './invocables';
import { LAYOUTS } from './layouts';
import { type Ground, type Origin, Survey } from './survey';
import { realPathOf, relativeTo } from './tree';
import { walkProject } from './walk';

export interface ScanOptions extends Pick<Inventory, 'person' | 'machine'>, Pick<Ground, 'withoutProjects'> {
  /** The folder is this client's own, such as `~/.claude`, and not a project. */
  user?: HarnessClient;
  /** When the scan counts as made. */
  at?: number;
}

export interface Scanned {
  inventory: Inventory;
  /** The files and folders that it depends on. They stay on this machine. */
  watched: string[];
}

function surveyProject(root: string): [Survey, string[], CheckedOut] {
  const repository = findRepository(root);
  const project = cleanName(repository?.name ?? (path.basename(root) || 'root'));
  const below = repository ? relativeTo(repository.checkout, root) : '';
  const survey = new Survey({
    root,
    project,
    home: homedir(),
    namePrefix: path.posix.join(project, below),
    pathPrefix: '',
  });
  // Part of a repository says nothing of the rest.
  survey.complete = below === '';
  return [survey, walkProject(survey), repository ? checkedOut(repository.checkout, survey.tree.watched) : OUTSIDE_GIT];
}

function surveyUser(root: string, client: HarnessClient, withoutProjects?: boolean): Survey {
  const layout = CLIENT_FILES[client];
  // A folder with another name was moved by a variable, and has no home around it.
  const home = path.basename(root) === layout.folder ? path.dirname(root) : root;
  const prefix = `~/${layout.folder}`;
  const survey = new Survey({ root, project: null, home, namePrefix: prefix, pathPrefix: prefix, withoutProjects });
  const origin: Origin = { client, scope: 'user', plugin: null, base: root };
  for (const name of layout.instructions) addInstructions(survey, origin, path.join(root, name), true);
  LAYOUTS[client].read(survey, origin, root, true);
  return survey;
}

/** Lists and checks one folder's harness. What is wrong in it becomes a finding, never an error. */
export function scanFolder(folder: string, options: ScanOptions): Scanned {
  const { person, machine, user, withoutProjects, at = Date.now() } = options;
  const root = path.resolve(folder);
  const [survey, records, git] = user
    ? [surveyUser(root, user, withoutProjects), [], OUTSIDE_GIT]
    : surveyProject(root);
  addImports(survey);
  notePreloads(survey);
  const declared = readDeclarations(survey, records);
  checkPages(survey);

  const components = survey.found.map(({ component }) => component).sort(byKindThenName);
  const inventory: Inventory = {
    scope: user ? 'user' : 'project',
    project: survey.ground.project,
    person,
    machine,
    ...git,
    folder: shortHash(machine, realPathOf(root)),
    scannedAt: at,
    complete: survey.complete,
    components,
    findings: survey.findings,
    ...declared,
  };
  return { inventory: validate(inventorySchema, inventory), watched: [...survey.tree.watched] };
}
