import { accessSync, constants, existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { Option } from 'commander';
import { CLIENT_FILES, HARNESS_CLIENTS, type HarnessClient } from '@/collectors/harness/clients';
import { jsonSchema } from '@/collectors/harness/declarations/schema';
import { scanFolder } from '@/collectors/harness/scan';
import { statOf } from '@/collectors/harness/stamp';
import { findRepository } from '@/collectors/repositories';
import type { SkillTriggers } from '@/lib/core/answers';
import { describeError, errorCode, UserError } from '@/lib/core/errors';
import { countOf } from '@/lib/core/format';
import type { Inventory } from '@/lib/core/harness/inventory';
import { parseLimits } from '@/lib/core/harness/rule-input';
import { SEVERITIES, type Severity } from '@/lib/core/harness/rules';
import { checkInventory } from '@/lib/harness/findings';
import { dataFolderPath, openDataFolder } from '@/lib/installation/data-folder';
import { agentFolders, localSender } from '../agent-folders';
import { type StorageOptions, withBackend } from '../backend';
import { printJson, say } from '../output';
import { writeDraft } from '../scan-draft';
import { scanReport } from '../scan-report';

interface ScanOptions extends StorageOptions, Record<string, unknown> {
  format: 'table' | 'json';
  failOn?: Severity;
  init?: boolean;
  schema?: boolean;
  store: boolean;
  person?: string;
}

function readableFolder(given: string): string {
  const folder = path.resolve(given);
  try {
    accessSync(folder, constants.R_OK);
  } catch (error) {
    const cause = errorCode(error) === 'ENOENT' ? 'does not exist' : `cannot be read (${errorCode(error)})`;
    throw new UserError(`${folder} ${cause}. Give a repository's folder.`);
  }
  if (!statOf(folder)?.isDirectory()) throw new UserError(`${folder} is not a folder. Give a repository's folder.`);
  return folder;
}

/** A client's folder is a person's own if it is this user's, and otherwise stands for the project around it. */
function targetOf(folder: string): { root: string; user?: HarnessClient } {
  const client = HARNESS_CLIENTS.find((each) => CLIENT_FILES[each].folder === path.basename(folder));
  if (client)
    return path.dirname(folder) === homedir() ? { root: folder, user: client } : { root: path.dirname(folder) };
  const history = agentFolders().find((each) => path.dirname(each) === folder);
  return history
    ? { root: folder, user: path.basename(history) === 'projects' ? 'claude-code' : 'codex' }
    : { root: folder };
}

/** A scan stands by itself, so a database that fails is only mentioned. */
async function scanWithSessions(
  options: ScanOptions,
  scan: (machine: string) => Inventory,
  keep: boolean,
): Promise<[Inventory, SkillTriggers[]]> {
  let inventory: Inventory | undefined;
  // A CI job has no installation, and must not be given one.
  const installed = options.dataDir || options.databaseUrl || existsSync(path.join(dataFolderPath(), 'database'));
  try {
    if (options.store && installed) {
      const scanned = scan(openDataFolder(options.dataDir).machine);
      inventory = scanned;
      return await withBackend('scan', options, async (backend) => {
        if (keep) await backend.storeInventory(scanned);
        return [scanned, await backend.skillTriggers()];
      });
    }
  } catch (error) {
    say(`The scan was not stored, and the checks that need sessions were left out: ${describeError(error)}`);
  }
  return [inventory ?? scan('unknown'), []];
}

export async function runScan(given: string | undefined, options: ScanOptions): Promise<void> {
  if (options.schema) return printJson(jsonSchema());
  const limits = parseLimits((name) => options[new Option(`--${name}`).attributeName()] as string | undefined);
  const { root, user } = targetOf(readableFolder(given ?? findRepository(process.cwd())?.checkout ?? '.'));
  const scan = (machine: string): Inventory =>
    scanFolder(root, { machine, user, person: localSender(options.person).person }).inventory;
  if (options.init) {
    say(writeDraft(root, scan('unknown')));
    if (options.format !== 'json') return;
  }

  // Part of a repository, or a whole home, is no copy of a project.
  const isWhole = Boolean(user) || ((findRepository(root)?.checkout ?? root) === root && root !== homedir());
  const [inventory, triggers] = await scanWithSessions(options, scan, isWhole);
  const checked = checkInventory(inventory, limits, triggers);
  const { project, commit, branch, complete, components, declarations } = inventory;
  const result = { project, commit, branch, complete, components, declarations, ...checked };
  if (options.format === 'json') printJson(result);
  else process.stdout.write(scanReport(root, inventory, checked));

  // Easy to miss among other findings, and until it is fixed a declaration has no effect.
  const [mistake, ...more] = checked.findings.filter(
    ({ rule }) => rule === 'invalid-declaration' || rule === 'unknown-component',
  );
  if (mistake) say(`${mistake.path}: ${mistake.message}${more.length > 0 ? ` (and ${more.length} more)` : ''}`);

  const gravest = SEVERITIES.slice(0, options.failOn ? SEVERITIES.indexOf(options.failOn) + 1 : 0);
  const failing = checked.findings.filter(({ severity }) => gravest.includes(severity)).length;
  if (failing > 0) {
    throw new UserError(
      `${countOf(failing, 'finding')} at or above "${options.failOn}". Fix each, or accept it under checks.ignore in harnessmeter.yaml.`,
    );
  }
}
