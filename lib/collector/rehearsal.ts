// A dry run is a real round, on a copy of the state, whose uploads are printed.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { enrolmentIn } from '@/lib/installation/collector-places';
import { Collector, type Sent } from './collector';
import type { Enrolment } from './enrolment';
import type { Reporting } from './instance';
import { greetingOf, identityOf, type Link } from './server-link';
import { ifPresent } from './stored';

/** A running collector may remove a file at any moment. */
function copyState(from: string, to: string): void {
  fs.mkdirSync(to, { recursive: true });
  for (const entry of ifPresent(() => fs.readdirSync(from, { withFileTypes: true })) ?? []) {
    const [source, target] = [path.join(from, entry.name), path.join(to, entry.name)];
    if (entry.isDirectory()) copyState(source, target);
    else if (/\.jsonl?$/.test(source) && source !== enrolmentIn(from)) ifPresent(() => fs.copyFileSync(source, target));
  }
}

function printingLink(enrolment: Enrolment): Link {
  const print = (request: string, headers: object, body?: object): Promise<undefined> => {
    const line = JSON.stringify({ request, headers, body });
    return new Promise((resolve) => process.stdout.write(`${line}\n`, () => resolve(undefined)));
  };
  const urlOf = (route: string): string => `${enrolment.server}/api/v1/${route}`;
  return {
    hello: (waiting) => print(`GET ${urlOf('hello')}`, greetingOf(enrolment, waiting)),
    post: (route, body, _, upload) => print(`POST ${urlOf(route)}`, identityOf(enrolment, upload), body),
  };
}

/** `choose` may change the copy's choices, once its projects are known. Null starts from no state. */
export async function rehearse(
  folder: string | null,
  enrolment: Enrolment,
  { log }: Reporting,
  choose: (copy: string) => unknown,
): Promise<Sent> {
  const copy = fs.mkdtempSync(path.join(os.tmpdir(), 'harnessmeter-dry-run-'));
  try {
    if (folder) copyState(folder, copy);
    const collector = new Collector(copy, enrolment, { log, link: printingLink(enrolment) });
    await collector.survey();
    await choose(copy);
    return await collector.round();
  } finally {
    fs.rmSync(copy, { recursive: true, force: true });
  }
}
