// Decides who is told what, as Alertmanager does: inhibit, silence, group, then note what was sent.
import { eq, gt, inArray, or, sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { alerts } from '@/db/schema';
import { ALERT_KIND_SPECS, type AlertKind } from '@/lib/core/alerts/kinds';
import type { AlertRule } from '@/lib/core/answers';
import { groupBy, isFilled } from '@/lib/core/collections';
import { MINUTE_MS } from '@/lib/core/durations';
import { enqueue } from '@/lib/delivery/enqueue';
import { isFresh, type StoredAlert } from './finding';
import { forChannels } from './for-channels';
import { noticeOf } from './notices';
import { rowOf } from './read';
import { readRules } from './rules';
import { readSilencer } from './silences';

/** A rule sends this many notices at once within its group interval. Further alerts wait, and go out together. */
const NOTICES_PER_INTERVAL = 10;

/** While the cause fires in a session, its effects there are not news. */
const CAUSES: Partial<Record<AlertKind, AlertKind>> = {
  'spawn-limit': 'spawn-storm',
  'burn-rate': 'spawn-storm',
  'cache-collapse': 'spawn-storm',
};

function isDue(alert: StoredAlert, rule: AlertRule, now: number): boolean {
  if (alert.acknowledgedAt !== null) return false;
  const fresh = isFresh(alert.lastAt, now);
  if (alert.notifiedLevel === null) return fresh;
  // Old events that arrive late can raise the level too.
  if (alert.level > alert.notifiedLevel && fresh && alert.lastAt > (alert.notifiedUpTo ?? 0)) return true;
  const goesOn = ALERT_KIND_SPECS[rule.kind].standing || (fresh && alert.lastAt > (alert.notifiedUpTo ?? 0));
  const waited = alert.notifiedAt !== null && now - alert.notifiedAt >= rule.repeatMinutes * MINUTE_MS;
  return rule.repeatMinutes > 0 && waited && goesOn;
}

function mustWait(due: StoredAlert[], all: StoredAlert[], { groupSeconds }: AlertRule, now: number): boolean {
  const intervalMs = groupSeconds * 1000;
  const recent = new Set(
    all.flatMap(({ notifiedAt }) => (notifiedAt && notifiedAt > now - intervalMs ? [notifiedAt] : [])),
  );
  // Waiting must not make an event too old to be told.
  return (
    recent.size >= NOTICES_PER_INTERVAL && due.every(({ lastAt }) => isFresh(lastAt, now + intervalMs + MINUTE_MS))
  );
}

async function send(tx: Db, rule: AlertRule, group: StoredAlert[], resolved: boolean, now: number): Promise<number> {
  const whole = group.map((alert) => rowOf(alert, rule.name, false, now));
  const [told, rows] = await forChannels(tx, rule, whole);
  return isFilled(rows) ? enqueue(tx, noticeOf(told, rows, resolved)) : 0;
}

const byId = (group: StoredAlert[]): ReturnType<typeof inArray> =>
  inArray(
    alerts.id,
    group.map(({ id }) => id),
  );

/** Puts what is due in the outbox, and notes that. Returns how many rows it added. The caller holds the alerts' lock. */
export async function notify(tx: Db, now: number): Promise<number> {
  const open = await tx
    .select()
    .from(alerts)
    .where(or(gt(alerts.endsAt, now), eq(alerts.announced, true)));
  if (open.length === 0) return 0;
  const isSilenced = await readSilencer(tx, now);
  const byRule = groupBy(open, ({ rule }) => rule);
  const rules = await readRules(tx);
  const causes = new Set(
    rules
      .flatMap((rule) => (rule.notify && byRule.get(rule.id)) || [])
      .filter((alert) => alert.endsAt > now && (alert.announced || isFresh(alert.lastAt, now)))
      .map(({ kind, session }) => `${kind} ${session}`),
  );
  const isInhibited = ({ kind, session }: StoredAlert): boolean => causes.has(`${CAUSES[kind]} ${session}`);

  let queued = 0;
  for (const rule of rules) {
    const own = byRule.get(rule.id) ?? [];
    const audible = rule.notify ? own.filter((alert) => !isSilenced(alert)) : [];
    const due = audible.filter((alert) => alert.endsAt > now && isDue(alert, rule, now) && !isInhibited(alert));
    if (due.length > 0 && !mustWait(due, own, rule, now)) {
      const channels = await send(tx, rule, due, false, now);
      const told = { notifiedLevel: sql`level`, notifiedUpTo: sql`last_at` };
      await tx
        .update(alerts)
        .set({ ...told, ...(channels > 0 && { notifiedAt: now, announced: true }) })
        .where(byId(due));
      queued += channels;
    }
    const hasEnded = ({ endsAt }: StoredAlert): boolean => endsAt <= now;
    if (!own.some(hasEnded)) continue;
    queued += await send(tx, rule, audible.filter(hasEnded), true, now);
    await tx
      .update(alerts)
      .set({ announced: false })
      .where(byId(own.filter(hasEnded)));
  }
  return queued;
}
