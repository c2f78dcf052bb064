// `connect --server`
import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import { changeChoices, readChoices } from '@/lib/collector/choices';
import { type Enrolment, readEnrolment, saveEnrolment } from '@/lib/collector/enrolment';
import { installLauncher, stopCollector, surveyNow, unenrol } from '@/lib/collector/instance';
import { answersFor, readProjects } from '@/lib/collector/projects';
import { rehearse } from '@/lib/collector/rehearsal';
import { ServerLink } from '@/lib/collector/server-link';
import { errorCode, UserError } from '@/lib/core/errors';
import { isExposed } from '@/lib/core/hosts';
import { startCollector } from '@/lib/hook/wake';
import { collectorFolderIn } from '@/lib/installation/collector-places';
import { openDataFolder } from '@/lib/installation/data-folder';
import { checkPublicUrl } from '../addresses';
import { agentFolders, localSender } from '../agent-folders';
import { askAboutProjects, heldNotes, REPORTING, sendNow } from '../collecting';
import { chooseClients } from '../connections-change';
import { say } from '../output';
import { ask, canAsk } from '../questions';
import { type ConnectOptions, connectClients } from './connect';

export interface EnrolOptions extends Omit<ConnectOptions, 'port'> {
  server: string;
  port?: number;
  key?: string;
  person?: string;
  project?: string[];
  all?: boolean;
  start: boolean;
}

async function keyFrom(given: string | undefined): Promise<string> {
  const key = given?.trim() || (canAsk() ? await ask('Key, from your Account page: ', { secret: true }) : '');
  if (!key)
    throw new UserError(
      'There is no key. Get one under Settings, Account and keys, and give it as --key or HARNESSMETER_KEY.',
    );
  if (!/^[!-~]{1,512}$/.test(key)) throw new UserError('That is not a key. Copy it again, whole: it starts with hm_.');
  return key;
}

/** Below the ports that systems hand out, and unlikely to be that of another user of this machine. */
function freePort(): Promise<number> {
  const port = randomInt(20_000, 30_000);
  return new Promise((resolve, reject) => {
    const probe = createServer().listen(port, '127.0.0.1', () => probe.close(() => resolve(port)));
    probe.on('error', (error) => (errorCode(error) === 'EADDRINUSE' ? resolve(freePort()) : reject(error)));
  });
}

async function choose(folder: string, { project = [], all }: EnrolOptions): Promise<void> {
  changeChoices(folder, { answers: answersFor(folder, project, true), ...(all && { all }) });
  if (project.length > 0 || !(await askAboutProjects(folder)) || readChoices(folder).all) return;
  const later = await ask('Send projects that appear later without asking? [y/N] ');
  changeChoices(folder, { all: /^y(es)?$/i.test(later) });
}

export async function runEnrol(names: string[], options: EnrolOptions): Promise<void> {
  const server = checkPublicUrl(options.server, '--server');
  const clients = chooseClients(names);
  const dataFolder = openDataFolder(options.dataDir);
  const folder = collectorFolderIn(dataFolder.path);
  const before = readEnrolment(folder);
  // Neither a key nor an approval passes from one server to another.
  const same = before?.server === server ? before : undefined;
  const enrolment: Enrolment = {
    server,
    machine: dataFolder.machine,
    roots: agentFolders(),
    enrolledAt: Date.now(),
    key: options.dryRun ? '' : await keyFrom(options.key ?? same?.key),
    sender: same && !options.person ? same.sender : localSender(options.person),
    port: options.port || before?.port || (await freePort()),
  };
  if (isExposed(server)) {
    say('This address is plain HTTP, so the key and the data cross the network unencrypted.');
  }

  if (options.dryRun) {
    const failure = connectClients(clients, dataFolder, { ...options, enrolment });
    await rehearse(same ? folder : null, enrolment, REPORTING, async (copy) => {
      await choose(copy, options);
      for (const note of heldNotes(readProjects(copy))) say(note);
    });
    say('Nothing was sent, and this machine was not enrolled.');
    if (failure) throw failure;
    return;
  }

  const { person } = await new ServerLink(enrolment).hello();
  await (same ? stopCollector(folder) : unenrol(folder));
  saveEnrolment(folder, enrolment);
  installLauncher(folder);
  const failure = connectClients(clients, dataFolder, { ...options, enrolment });
  say(`Enrolled with ${server} as ${person ?? `${enrolment.sender.person ?? 'nobody'}, through a shared key`}.`);
  try {
    await surveyNow(folder, REPORTING);
    await choose(folder, options);
    if (options.start) await sendNow(folder);
    else for (const note of heldNotes(readProjects(folder))) say(note);
  } finally {
    if (options.start) await startCollector(folder);
  }
  if (options.start) say('The collector now runs in the background. "harnessmeter doctor" shows how it is doing.');
  if (failure) throw failure;
}
