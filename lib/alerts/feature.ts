import { ALERT_KINDS, type AlertKind } from '@/lib/core/alerts/kinds';
import type { AlertFilter, AlertReads, RuleRow, Silence } from '@/lib/core/answers';
import { bucketNamed } from '@/lib/core/calendar';
import { MINUTE_MS } from '@/lib/core/durations';
import type { Page, Query } from '@/lib/core/query';
import { DELIVERY_JOB } from '@/lib/delivery/enqueue';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import type { Derivation } from '@/lib/rollups/derived';
import { readBudgets } from './budgets';
import { runChecks } from './checks';
import { notify } from './notify';
import { acknowledge, readAlerts } from './read';
import { lockAlerts, withAlertsLocked } from './record';
import { DERIVATION, readRules, removeRule, saveRule } from './rules';
import { evaluateLiveSessions, evaluateSessions, hasLiveWork } from './sessions';
import { addSilence, endSilence, readSilences } from './silences';

export interface AlertMethods extends AlertReads {
  /** Without an id it adds one. */
  saveAlertRule(id: string | undefined, input: unknown): Promise<RuleRow>;
  removeAlertRule(id: string): Promise<void>;
  acknowledgeAlerts(ids: string[], acknowledged: boolean): Promise<string[]>;
  addSilence(input: unknown): Promise<Silence>;
  endSilence(id: string): Promise<void>;
  /** Does once, as of that time, what a server's jobs keep doing. */
  watchAlerts(now: number): Promise<void>;
}

const JOBS = { live: 'alerts', checks: 'alert checks', verdicts: 'verdict alerts' };
const VERDICTS: AlertKind[] = ['may-delete'];
const QUICK_KINDS = ALERT_KINDS.filter((kind) => !VERDICTS.includes(kind));
/** Verdicts are slow to work out, and slow to change. */
const VERDICTS_EVERY_MS = 5 * MINUTE_MS;

const derivation: Derivation = {
  name: DERIVATION,
  version: 1,
  async recompute(tx, sessions) {
    await lockAlerts(tx);
    await evaluateSessions(tx, sessions, Date.now());
  },
};

export function alertsFeature({ db, fresh, seesPart, reader, wake }: FeatureContext): Feature<AlertMethods> {
  /** One transaction, since during an import each one waits its turn. */
  const evaluateAndNotify = fresh(async (_db, clock: () => number) => {
    const queued = await withAlertsLocked(db, async (tx) => {
      await evaluateLiveSessions(tx, clock());
      return notify(tx, clock());
    });
    if (queued > 0) wake(DELIVERY_JOB);
  });
  async function watchSessions(clock: () => number): Promise<void> {
    if (await hasLiveWork(db, clock())) await evaluateAndNotify(clock);
  }
  const check = fresh(async (_db, kinds: AlertKind[], now: number) => {
    await runChecks(db, reader(), { kinds, now, since: now });
    wake(JOBS.live);
  });

  async function list(query: Query, filter: AlertFilter = {}, page?: Page): ReturnType<AlertReads['alerts']> {
    const kinds = filter.kinds?.length ? filter.kinds : ALERT_KINDS;
    const now = Date.now();
    const start = query.from ? bucketNamed(query.from, 'day', query.tz).start : 0;
    const since = filter.state === 'firing' ? now : Math.min(start, now);
    if (!seesPart()) await runChecks(db, reader(), { kinds, now, since });
    return readAlerts(db, query, filter, page, Date.now());
  }

  async function thenEvaluate<Result>(change: Promise<Result>): Promise<Result> {
    const result = await change;
    for (const job of ['upkeep', ...Object.values(JOBS)]) wake(job);
    return result;
  }

  return {
    methods: {
      alerts: fresh((_db, ...args: Parameters<typeof list>) => list(...args), derivation),
      alertRules: () => readRules(db),
      silences: () => readSilences(db, Date.now()),
      budgets: fresh((_db, at = Date.now()) => readBudgets(db, at)),
      saveAlertRule: (id, input) => thenEvaluate(saveRule(db, id, input, Date.now())),
      removeAlertRule: (id) => thenEvaluate(removeRule(db, id, Date.now())),
      acknowledgeAlerts: (ids, acknowledged) => acknowledge(db, ids, acknowledged ? Date.now() : null),
      addSilence: (input) => addSilence(db, input, Date.now()),
      endSilence: (id) => endSilence(db, id, Date.now()),
      async watchAlerts(now) {
        await check(ALERT_KINDS, now);
        await watchSessions(() => now);
      },
    },
    derivations: [derivation],
    jobs: [
      { name: JOBS.live, everyMs: 5000, afterIngestMs: 200, run: () => watchSessions(Date.now) },
      { name: JOBS.checks, everyMs: MINUTE_MS, afterIngestMs: 1500, run: () => check(QUICK_KINDS, Date.now()) },
      { name: JOBS.verdicts, everyMs: VERDICTS_EVERY_MS, run: () => check(VERDICTS, Date.now()) },
    ],
  };
}
