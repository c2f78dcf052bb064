import { UserError } from '@/lib/core/errors';
import { clientLabel } from '@/lib/core/labels';
import { plural, printable } from '@/lib/core/text';
import { VERSION } from '@/lib/core/version';
import { openDataFolder } from '@/lib/installation/data-folder';
import { type StorageOptions, withBackend } from '../backend';
import { checkChannels, checkData, checkSettings, checkTotals, type Finding } from '../checks';
import { connectionStates } from '../connections';

const DEFAULT_SERVER = 'http://127.0.0.1:4318';

export async function runDoctor(options: StorageOptions): Promise<void> {
  const { serverUrl, coverage, data } = await withBackend('doctor', options, async (backend) => ({
    serverUrl: backend.serverUrl,
    coverage: await backend.coverage(),
    data: checkData(await backend.sources('skipped', { limit: 0 }), await backend.prices()),
  }));
  const folder = openDataFolder(options.dataDir);
  const states = connectionStates(folder, serverUrl ?? DEFAULT_SERVER).filter(({ installed }) => installed);

  const sections = new Map<string, Finding[]>();
  const add = (title: string, findings: Finding[]): unknown =>
    sections.set(title, [...(sections.get(title) ?? []), ...findings]);
  add(`Harnessmeter ${VERSION}`, [
    ['ok', `The database answers. The data folder is ${folder.path}.`],
    serverUrl
      ? ['ok', `The server runs at ${serverUrl}.`]
      : ['note', 'No server is running. Run "harnessmeter serve".'],
    ...data,
  ]);
  const { rows, refused } = coverage;
  const severalMachines = new Set(rows.map(({ machine }) => machine)).size > 1;
  for (const state of states) add(clientLabel(state.client), checkSettings(state, serverUrl !== undefined));
  for (const row of rows)
    add(clientLabel(row.client) + (severalMachines ? ` on ${row.machine}` : ''), checkChannels(row));
  for (const client of new Set([...rows, ...refused].map((row) => row.client))) {
    add(clientLabel(client), checkTotals(coverage, client));
  }

  const blocks = [...sections]
    .filter(([, findings]) => findings.length > 0)
    .map(([title, findings]) => [title, ...findings.map(([level, text]) => `  ${level.padEnd(5)}  ${text}`)]);
  process.stdout.write(`${blocks.map((lines) => lines.map(printable).join('\n')).join('\n\n')}\n`);
  const faults = [...sections.values()].flat().filter(([level]) => level === 'fault');
  if (faults.length > 0)
    throw new UserError(`Found ${plural(faults.length, 'fault')}. Each line marked "fault" says what to do.`);
}
