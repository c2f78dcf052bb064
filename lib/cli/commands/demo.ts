import { mkdtempSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { scanInto } from '@/collectors/harness/scan-into';
import { importFiles } from '@/collectors/runtime/import-files';
import { storeDemoBill } from '@/lib/billing/demo-bill';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@/lib/core/durations';
import { utcDay } from '@/lib/core/instants';
import { castPeople, teamOf } from '@/lib/demo/cast/people';
import { PROJECTS } from '@/lib/demo/cast/projects';
import { RETIRED_SKILL } from '@/lib/demo/cast/skills';
import { generateHistory } from '@/lib/demo/generate';
import { planLimitReadings } from '@/lib/demo/plan-limits';
import { writeRepositories } from '@/lib/demo/repos/repositories';
import { REMOVAL_AT } from '@/lib/demo/schedule';
import { openDataFolder } from '@/lib/installation/data-folder';
import type { Service } from '@/lib/service/service';
import { say, showProgress } from '../output';
import { type ListenOptions, serveUntil } from '../serving';
import { stopOnSignal } from '../stop-signal';

const DAYS = 90;
const PEOPLE = 6;
const WEEKLY_BUDGET_USD = 50;
/** The made-up team spends too little for the ready-made amount. */
const FAST_BURN_USD = 5;
const RETIREMENT = {
  kind: 'skill',
  name: RETIRED_SKILL.name,
  action: 'retire',
  note: 'The last widget was converted long ago.',
  by: 'frontend-1',
} as const;

async function importHistory(
  service: Service,
  folder: string,
  { seed, now }: { seed: number; now: number },
  signal: AbortSignal,
): Promise<void> {
  const { homes } = generateHistory(folder, { seed, now, days: DAYS, people: PEOPLE });
  for (const { person, path: home } of homes) {
    await importFiles([home], service, { person, signal, onProgress: showProgress, isAlone: true });
  }
}

function removalTime(now: number): number {
  return Math.round(now - (1 - REMOVAL_AT) * DAYS * DAY_MS);
}

/** Checkouts are scanned when the history starts and now, and one project's on both sides of its skill's removal. */
async function scanRepositories(service: Service, folder: string, now: number): Promise<void> {
  const removedAt = removalTime(now);
  const scan = async (at: number, project?: string): Promise<void> => {
    const when = at < removedAt ? 'before-removal' : 'now';
    const checkouts = writeRepositories(folder, PEOPLE, when, at > removedAt ? utcDay(removedAt) : undefined);
    for (const { person, path: checkout } of checkouts) {
      if (!project || path.basename(checkout) === project)
        await scanInto(service, checkout, { person, machine: person, at });
    }
  };
  await scan(now - DAYS * DAY_MS);
  for (const at of [removedAt - MINUTE_MS, removedAt]) await scan(at, PROJECTS.web.name);
  await scan(now);
}

/** What no transcript holds: teams, plan limits, the provider's bill, and a budget that only the runaway's week passes. */
async function addAccounts(service: Service, now: number): Promise<void> {
  for (const person of castPeople(PEOPLE)) await service.changePerson({ person: person.handle, team: teamOf(person) });
  const { rows } = await service.usage({ tz: 'UTC', filters: {} }, ['person', 'week']);
  await service.ingest({ facts: planLimitReadings(rows, now), checkpoints: [] });
  await storeDemoBill(service, now);
  const settings = { usd: WEEKLY_BUDGET_USD, period: 'week', thresholds: [100] };
  await service.saveAlertRule('budget', { enabled: true, settings });
  await service.saveAlertRule('burn-rate', { settings: { usd: FAST_BURN_USD } });
}

export async function runDemo({ seed, host, port, open }: ListenOptions & { seed: number }): Promise<void> {
  const stop = stopOnSignal();
  const scratch = mkdtempSync(path.join(tmpdir(), 'harnessmeter-demo-'));
  const files = path.join(scratch, 'team');
  try {
    await serveUntil(stop, {
      ...{ host, port, open },
      folder: openDataFolder(path.join(scratch, 'data')),
      sender: { person: null },
      activity: () => ({ demo: true, following: [], importing: null }),
      async prepare(service, signal) {
        const now = Date.now();
        say(`Making up ${DAYS} days of a team of ${PEOPLE}. It is thrown away when you stop the demo.`);
        await importHistory(service, files, { seed, now }, signal);
        await scanRepositories(service, path.join(files, 'repositories'), now);
        await addAccounts(service, now);
        await service.derive(signal);
        await service.decide({ ...RETIREMENT, at: removalTime(now) - HOUR_MS });
      },
      alongside: () => rm(files, { recursive: true }),
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
