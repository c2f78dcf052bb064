import { z } from 'zod';
import type { Db } from '@/db/client';
import { type BillReport, REPORT_NAMES } from '@/lib/core/billing/lines';
import { groupBy } from '@/lib/core/collections';
import { DAY_MS } from '@/lib/core/durations';
import { isUserError } from '@/lib/core/errors';
import { utcDay } from '@/lib/core/instants';
import { cleanName } from '@/lib/core/text';
import { accountsOf, checkOrganisation, saveAccount } from '../accounts';
import type { AdminKey, Environment } from '../keys';
import { storePull } from '../store';
import { ANTHROPIC } from './anthropic';
import { Client, Refusal } from './client';
import { OPENAI } from './openai';

const APIS = { anthropic: ANTHROPIC, openai: OPENAI };
const FIRST_PULL_DAYS = 90;
/** A whole month, and the week after it in which it may still be revised. */
const REVISED_DAYS = 40;
const RECENT_DAYS = 3;

export interface Calling {
  db: Db;
  env: Environment;
  signal: AbortSignal;
}

/** `scheduled` pulls look far back only once per UTC day. */
export type Reach = { from?: string; scheduled?: boolean };

function firstDay(pulledAt: number | null | undefined, now: number, { from, scheduled }: Reach): string {
  if (from) return from;
  if (!pulledAt) return utcDay(now - FIRST_PULL_DAYS * DAY_MS);
  const days = scheduled && utcDay(pulledAt) === utcDay(now) ? RECENT_DAYS : REVISED_DAYS;
  return utcDay(pulledAt - days * DAY_MS);
}

/** Asks whose key it is, and ties the account to that organisation. A key of narrow scope may not be told. */
export async function identify({ db, env, signal }: Calling, key: AdminKey): Promise<Client> {
  const api = APIS[key.provider];
  const client = new Client(api, key, env, signal);
  const answer = await client.get(api.organisationPath, {}, z.object({ id: z.string() })).catch((error) => {
    if (!(error instanceof Refusal) || ![403, 404].includes(error.status)) throw error;
  });
  if (answer) {
    const organisation = cleanName(answer.id);
    checkOrganisation(await accountsOf(db, key.provider), key.account, organisation);
    await saveAccount(db, key, { organisation });
  }
  return client;
}

function messageOf(error: unknown): string {
  if (isUserError(error)) return error.message;
  throw error;
}

/** A report is stored only once all its pages have arrived. Returns what went wrong with each of the others. */
async function pullReports(calling: Calling, key: AdminKey, from: string, now: number): Promise<string[]> {
  const client = await identify(calling, key);
  const failures: { report: BillReport; message: string }[] = [];
  for (const [report, read] of Object.entries(APIS[key.provider].reports)) {
    const source = { provider: key.provider, account: key.account, report: report as BillReport };
    try {
      const buckets = [...groupBy(await read(client, from), ([day]) => day)];
      const days = new Map(buckets.map(([day, parts]) => [day, parts.flatMap(([, lines]) => lines)]));
      await storePull(calling.db, source, days, now);
    } catch (error) {
      failures.push({ report: source.report, message: messageOf(error) });
    }
  }
  return [...groupBy(failures, ({ message }) => message)].map(
    ([message, group]) =>
      `The ${group.map(({ report }) => REPORT_NAMES[report]).join(' and ')} report failed: ${message}`,
  );
}

/** A provider's failure is recorded on the account, not thrown. */
export async function pullAccount(calling: Calling, key: AdminKey, reach: Reach): Promise<void> {
  const now = Date.now();
  const { pulledAt } =
    (await accountsOf(calling.db, key.provider)).find(({ account }) => account === key.account) ?? {};
  const from = firstDay(pulledAt, now, reach);
  const failures = await pullReports(calling, key, from, now).catch((error) => [messageOf(error)]);
  // A short pull on demand must not pass for the one that fills in everything since the last.
  const caughtUp = failures.length === 0 && from <= firstDay(pulledAt, now, { scheduled: true });
  await saveAccount(calling.db, key, {
    triedAt: now,
    error: failures.join(' ') || null,
    ...(caughtUp && { pulledAt: now }),
  });
}
