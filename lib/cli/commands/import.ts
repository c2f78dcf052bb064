import { accessSync, constants } from 'node:fs';
import path from 'node:path';
import { importFiles } from '@/collectors/runtime/import-files';
import { historyRoots } from '@/collectors/runtime/scan';
import type { Retention } from '@/lib/core/answers';
import { describeError, errorCode, UserError } from '@/lib/core/errors';
import { countOf } from '@/lib/core/format';
import { openDataFolder } from '@/lib/installation/data-folder';
import { agentFolders, localSender } from '../agent-folders';
import { type Backend, type StorageOptions, withBackend } from '../backend';
import { type ExportOptions, exportsAt, importExports } from '../bill-files';
import { scanHarnesses } from '../harness-scans';
import { hooksAreWaiting, importHooks } from '../hook-spool';
import { importSummary } from '../import-summary';
import { say, showProgress } from '../output';

const WHAT_TO_GIVE = 'Give the home of Claude Code, Codex or Gemini CLI, one of their session files, or a billing CSV.';

function exists(file: string): boolean {
  try {
    accessSync(file, constants.R_OK);
    return true;
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return false;
    throw new UserError(
      `${path.resolve(file)} cannot be read (${errorCode(error)}). Check its permissions and those of its folders.`,
    );
  }
}

function chosenPaths(given: string[], dataDir?: string): string[] {
  const missing = given.find((file) => !exists(file));
  if (missing !== undefined) throw new UserError(`${path.resolve(missing)} does not exist. ${WHAT_TO_GIVE}`);
  const paths = given.length > 0 ? given : agentFolders().filter(exists);
  if (paths.length === 0 && !hooksAreWaiting(openDataFolder(dataDir).path)) {
    throw new UserError(`There is no history in ${agentFolders().join(' or ')}. ${WHAT_TO_GIVE}`);
  }
  return paths.map((file) => path.resolve(file));
}

async function lookAfter(backend: Backend, before: Retention): Promise<void> {
  const { frozenBefore, refused } = await backend.retention();
  if (refused > before.refused) {
    say(
      `Refused ${countOf(refused - before.refused, 'record')}: retention has closed all before ${frozenBefore?.slice(0, 10)}.`,
    );
  }
  await backend.backUpIfDue().catch((error) => say(`The daily backup failed: ${describeError(error)}`));
}

type ImportOptions = StorageOptions & ExportOptions & { person?: string };

export async function runImport(given: string[], options: ImportOptions): Promise<void> {
  const found = await Promise.all(
    chosenPaths(given, options.dataDir).map(async (file) => ({
      file,
      bills: given.length > 0 ? await exportsAt(file) : [],
    })),
  );
  const paths = found
    .filter(({ file, bills }) => !bills.includes(file))
    .map((chosen) => ({ ...chosen, roots: historyRoots(chosen.file) }));
  const roots = paths.flatMap((chosen) => chosen.roots);
  let refusals: string[] = [];
  const result = await withBackend('import', options, async (backend) => {
    refusals = await importExports(
      backend.api,
      found.flatMap(({ bills }) => bills),
      options,
    );
    const before = await backend.retention();
    const imported = await importFiles(roots, backend, {
      ...localSender(options.person),
      onProgress: showProgress,
      isAlone: !backend.serverUrl,
      mayUseEveryCore: !backend.serverUrl && Boolean(options.databaseUrl),
    });
    const [folder, sender] = [openDataFolder(options.dataDir), localSender(options.person)];
    await importHooks(folder.path, backend, sender);
    await Promise.all([
      backend.settle(),
      scanHarnesses(backend, { machine: folder.machine, person: sender.person, roots }),
    ]);
    await lookAfter(backend, before);
    return imported;
  });

  const read = result.checkpoints.filter(({ client, deleted, problem }) => client && !deleted && !problem);
  const importable = [...result.upToDate, ...read.map((file) => file.path)];
  const isUnder = (file: string, root: string): boolean => file === root || file.startsWith(path.join(root, path.sep));
  const barren = paths.filter((chosen) => !importable.some((file) => chosen.roots.some((root) => isUnder(file, root))));

  if (barren.length < paths.length) for (const line of importSummary(result)) say(line);
  if (refusals.length > 0) throw new UserError(refusals.join(' '));
  const [first] =
    given.length > 0 || barren.length === paths.length ? barren.filter(({ bills }) => bills.length === 0) : [];
  if (!first) return;
  const problem = result.checkpoints.find((file) => first.roots.some((root) => isUnder(file.path, root)))?.problem;
  throw new UserError(`Nothing to import in ${first.file}${problem ? `: ${problem}` : ''}. ${WHAT_TO_GIVE}`);
}
