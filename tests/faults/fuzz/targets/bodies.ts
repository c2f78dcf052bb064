// A sound body for every route that takes one.
import fs from 'node:fs';
import { FactSet } from '@/lib/core/fact-set';
import type { Api } from '../api';
import { ADMIN } from '../server';
import { fixtures } from '../target';
import { startMock } from './billing';
import { recordedPayloads } from './hooks';
import { recordedFacts } from './telemetry';
import { writeHarness } from './user-files';

export interface Sample {
  method: string;
  route: string;
  body: object;
  caller: keyof Api['address']['callers'];
  /** Put back after any mutation, so that nothing is ever sent anywhere but to the mock. */
  pinned?: object;
}

/** The routes that change something and take no body. */
export const WITHOUT_BODY = ['backups', 'tickets', 'review/send', 'channels/test', 'deliveries/retry'];

export async function samplesFor(api: Api, folder: string): Promise<Sample[]> {
  await startMock(api);
  const facts = Object.fromEntries(
    Object.entries<object[]>(recordedFacts()).map(([kind, rows]) => [kind, rows.slice(0, 1)]),
  );
  const receipts = [{ client: 'codex', channel: 'logs', reason: '', records: 1 }];
  const file = { path: '/history/a.jsonl', sizeBytes: 1, modifiedAt: 1 };
  const progress = { readerVersion: 1, client: 'codex', readBytes: 1, fingerprint: 'a', state: '{}', lines: 1 };
  const checkpoints = [{ ...file, ...progress, skipped: { malformed: 1 }, problem: null, deleted: false }];
  const seen = { path: '/work/shop', person: 'tester' };
  const target = {
    type: 'webhook',
    url: `http://127.0.0.1:${api.address.mockPort}/`,
    secret: `whsec_${'a'.repeat(32)}`,
  };
  const channel = {
    name: 'hook',
    enabled: false,
    wants: { alerts: 'none', kinds: ['budget'], resolved: true, review: false },
  };
  const rule = { kind: 'budget', name: 'Budget', enabled: true, scope: { project: ['shop'] }, repeatMinutes: 60 };
  const view = { name: `view ${Date.now()}`, address: '/sessions?project=shop', shared: true };
  const { admin } = api.address.callers;
  const idOf = async (route: string, body: object) =>
    `${route}?id=${(await api.demand('POST', route, body, admin)).id}`;
  const rates = { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25, cacheWrite1h: 2 };
  const inventory = writeHarness(folder);
  const email = 'new@example.test';

  const byOperator = {
    'POST facts': { facts, checkpoints, receipts, folders: [seen] },
    'POST scans': { readerVersion: 1, roots: ['/history'], files: [file] },
    'POST inventories': inventory,
    'PUT harness-folders': { ...seen, user: null, seenAt: 1, scannedAt: 1, watched: ['/work/shop'], stamp: 'a' },
  };
  const byCollector = {
    'POST facts': { facts: { ...new FactSet().take(), ...facts }, receipts },
    'POST inventories': inventory,
    'POST requests': { id: 'a', model: 'gpt-5', usage: { prompt_tokens: 1, completion_tokens: 1 } },
    ...Object.fromEntries(recordedPayloads().map(({ client, text }) => [`POST hooks/${client}`, JSON.parse(text)])),
  };
  const byAdmin = {
    'PUT prices': {
      rates: [{ model: 'own-*', from: '2026-01-01', ...rates }],
      discounts: [{ model: 'own-1', percent: 10 }],
    },
    'PUT privacy': { limitPersonFigures: false },
    'PUT team': { timeZone: 'Europe/Berlin' },
    'PUT retention': { days: 3650 },
    'PUT bill-keys': { provider: 'openai', account: 'default', key: 'sk-admin-1' },
    'POST bill-pulls': { provider: 'openai', account: 'default', from: new Date().toISOString().slice(0, 10) },
    'POST bill-exports': {
      file: 'a.csv',
      text: fs.readFileSync(fixtures(/cursor\.csv$/)[0], 'utf8'),
      account: 'a',
      dates: 'dmy',
    },
    'PATCH review/schedule': { enabled: false, weekday: 1, time: '09:00' },
    'POST alert-rules': rule,
    [`PATCH ${await idOf('alert-rules', rule)}`]: rule,
    'POST acknowledgements': { ids: ['a'], acknowledged: true },
    'POST silences': { matchers: { kind: 'budget', project: 'shop' }, minutes: 5, comment: 'known' },
    'POST channels': channel,
    [`PATCH ${await idOf('channels', { ...channel, name: view.name, target })}`]: channel,
    'POST decisions': {
      kind: 'skill',
      name: 'plan-first',
      action: 'snooze',
      note: 'later',
      days: 7,
      at: Date.UTC(2026, 0),
    },
    'POST views': view,
    [`PATCH ${await idOf('views', view)}`]: { name: 'renamed', shared: false },
    'PATCH people': { person: 'tester', team: 'platform' },
    'POST invitations': { email, role: 'member', person: 'new', team: 'platform' },
    'POST recoveries': { email: ADMIN.email, makeAdmin: false },
    'POST keys': { name: 'key', scope: 'read', shared: false, email: ADMIN.email },
    'POST settlements': { holder: 'a', person: 'b', session: 's', action: 'keep' },
    'POST erasures': { person: 'leaver' },
    'POST readmissions': { person: 'leaver' },
    'POST /api/auth/sign-in': { email, password: 'not the password' },
    'POST /api/auth/join': { invitation: 'spent', password: ADMIN.password, email, person: 'new' },
    'POST /api/auth/password': { currentPassword: 'not the password', newPassword: ADMIN.password },
    'POST /api/auth/sso': { next: '/' },
  };
  return Object.entries({ operator: byOperator, collector: byCollector, admin: byAdmin }).flatMap(([caller, bodies]) =>
    Object.entries(bodies).map(([key, body]) => {
      const [method, route] = key.split(' ');
      return { method, route, body, caller, pinned: route.startsWith('channels') ? { target } : undefined } as Sample;
    }),
  );
}
