import { existsSync } from 'node:fs';
import { readEnrolment, receiverUrl } from '@/lib/collector/enrolment';
import type { Coverage } from '@/lib/core/answers';
import { UserError } from '@/lib/core/errors';
import { countOf } from '@/lib/core/format';
import { clientLabel } from '@/lib/core/labels';
import { printable } from '@/lib/core/text';
import { VERSION } from '@/lib/core/version';
import { collectorFolderIn } from '@/lib/installation/collector-places';
import { openDataFolder } from '@/lib/installation/data-folder';
import { type Backend, type StorageOptions, withBackend } from '../backend';
import { checkChannels, checkData, checkSettings, checkTotals, type Finding } from '../checks';
import { checkCollector } from '../collector-checks';
import { connectionStates } from '../connections';
import { asTyped } from '../output';

const DEFAULT_SERVER = 'http://127.0.0.1:4318';
const NOTHING_STORED = 'Nothing is stored yet. "harnessmeter serve" and "harnessmeter import" read your history.';
const NO_CLIENT =
  'Found no Claude Code, Codex or Gemini CLI. If one is elsewhere, set CLAUDE_CONFIG_DIR or CODEX_HOME.';

type Add = (title: string, findings: Finding[]) => void;

function addCoverage(coverage: Coverage, add: Add): void {
  const { rows, refused } = coverage;
  const severalMachines = new Set(rows.map(({ machine }) => machine)).size > 1;
  for (const row of rows)
    add(clientLabel(row.client) + (severalMachines ? ` on ${row.machine}` : ''), checkChannels(row));
  for (const client of new Set([...rows, ...refused].map((row) => row.client))) {
    add(clientLabel(client), checkTotals(coverage, client));
  }
}

function checkDatabase(
  options: StorageOptions,
  folder: string,
): Promise<Pick<Backend, 'serverUrl' | 'serverMode'> & { coverage: Coverage; findings: Finding[] }> {
  return withBackend('doctor', options, async (backend) => ({
    serverUrl: backend.serverUrl,
    serverMode: backend.serverMode,
    coverage: await backend.coverage(),
    findings: [
      ['ok', `The database answers. The data folder is ${folder}.`],
      backend.serverUrl
        ? ['ok', `The server runs at ${backend.serverUrl}.`]
        : ['note', 'No server is running. Run "harnessmeter serve".'],
      ...checkData(await backend.sources('skipped', { limit: 0 }), await backend.prices()),
    ],
  }));
}

export async function runDoctor(options: StorageOptions): Promise<void> {
  const folder = openDataFolder(options.dataDir);
  const enrolment = readEnrolment(collectorFolderIn(folder.path));
  // An enrolled machine needs no database, so none is made for it.
  const onlyCollects = enrolment && !options.databaseUrl && !existsSync(folder.databasePath);
  const local = onlyCollects ? undefined : await checkDatabase(options, folder.path);

  const sections = new Map<string, Finding[]>();
  const add: Add = (title, findings) => sections.set(title, [...(sections.get(title) ?? []), ...findings]);
  const own = `Harnessmeter ${VERSION}`;
  add(own, local?.findings ?? [['ok', `The data folder is ${folder.path}.`]]);
  if (enrolment) add('Collector', await checkCollector(collectorFolderIn(folder.path), enrolment));
  const listener = enrolment ? 'collector' : (local?.serverMode ?? null);
  const states = connectionStates(folder, enrolment ? receiverUrl(enrolment) : (local?.serverUrl ?? DEFAULT_SERVER));
  for (const state of states) if (state.installed) add(clientLabel(state.client), checkSettings(state, listener));
  if (local) addCoverage(local.coverage, add);
  if (local?.coverage.rows.length === 0) {
    add(own, [['note', states.some(({ installed }) => installed) ? NOTHING_STORED : NO_CLIENT]]);
  }

  const blocks = [...sections]
    .filter(([, findings]) => findings.length > 0)
    .map(([title, findings]) => [title, ...findings.map(([level, text]) => `  ${level.padEnd(5)}  ${asTyped(text)}`)]);
  process.stdout.write(`${blocks.map((lines) => lines.map(printable).join('\n')).join('\n\n')}\n`);
  const faults = [...sections.values()].flat().filter(([level]) => level === 'fault');
  if (faults.length > 0)
    throw new UserError(`Found ${countOf(faults.length, 'fault')}. Each line marked "fault" says what to do.`);
}
