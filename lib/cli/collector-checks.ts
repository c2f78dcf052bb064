// What `doctor` finds on an enrolled machine.
import { existsSync } from 'node:fs';
import { list, text } from '@/collectors/fields';
import type { Enrolment } from '@/lib/collector/enrolment';
import { isRunning } from '@/lib/collector/instance';
import { ServerLink } from '@/lib/collector/server-link';
import { problemOf, readStatus, type Status } from '@/lib/collector/status';
import { readJson } from '@/lib/collector/stored';
import { utcMinute } from '@/lib/core/instants';
import { launcherIn } from '@/lib/installation/collector-places';
import type { Finding } from './checks';
import { currentProjects, heldNotes } from './collecting';

const HELLO_MS = 10_000;

const findingOf = ({ message, passing }: NonNullable<Status['problem']>): Finding => [
  passing ? 'note' : 'fault',
  message,
];

async function checkServer(enrolment: Enrolment): Promise<Finding> {
  const signal = AbortSignal.timeout(HELLO_MS);
  try {
    const { person, version } = await new ServerLink(enrolment, signal).hello();
    return [
      'ok',
      `Enrolled with ${enrolment.server} (version ${version}) ${person ? `as ${person}` : 'by a shared key'}.`,
    ];
  } catch (error) {
    return signal.aborted ? ['note', `${enrolment.server} is slow to answer.`] : findingOf(problemOf(error));
  }
}

function checkProcess(folder: string, running: boolean): Finding {
  const needed = list(readJson(launcherIn(folder))).slice(0, 2);
  if (needed.length === 0 || !needed.every((file) => existsSync(text(file)))) {
    return ['fault', 'The program that the hooks start is gone. Run "harnessmeter connect".'];
  }
  return running
    ? ['ok', 'It is running.']
    : ['note', 'It is not running. The next hook starts it, as does "harnessmeter collect".'];
}

export async function checkCollector(folder: string, enrolment: Enrolment): Promise<Finding[]> {
  const [server, projects] = [await checkServer(enrolment), await currentProjects(folder)];
  const [running, status] = [isRunning(folder), readStatus(folder)];
  const sent = projects.rows.filter(({ standing }) => standing === 'sent').length;
  const findings: Finding[] = [server, checkProcess(folder, running)];
  if (status?.problem && server[0] === 'ok') findings.push(findingOf(status.problem));
  if (status?.deaf && running) findings.push(['fault', status.deaf]);
  return [
    ...findings,
    status?.caughtUpAt
      ? ['ok', `The server was last up to date at ${utcMinute(status.caughtUpAt)}.`]
      : ['note', 'The server has not been up to date yet.'],
    [sent > 0 ? 'ok' : 'note', `Approved: ${sent} of ${projects.rows.length} in "harnessmeter projects".`],
    ...heldNotes(projects).map((note): Finding => ['note', note]),
  ];
}
