// Evaluates the rules about sessions: for all history as a derivation, and for live sessions ahead of it.
import { sql } from 'drizzle-orm';
import { awaitWorkers } from '@/db/citus';
import { type Db, rowsOf } from '@/db/client';
import { preferIndexes } from '@/db/planner';
import {
  alertState,
  alerts,
  matchedCompactions,
  rollupState,
  sessionRevisions,
  signals,
  staleSessions,
  toolSlots,
  usageSlots,
} from '@/db/schema';
import type { AlertKind } from '@/lib/core/alerts/kinds';
import type { AlertRule } from '@/lib/core/answers';
import { SLOT_MS } from '@/lib/core/calendar';
import { among } from '@/lib/rollups/aliases';
import { unfrozen } from '@/lib/rollups/frozen';
import { backlog } from './detectors/backlog';
import { queueCap, spawnLimit } from './detectors/caps';
import { compaction } from './detectors/context';
import { type Detector, detect } from './detectors/detector';
import { toolLoop } from './detectors/loop';
import { evaluateSessionStorms, recomputeStarts } from './detectors/session-storm';
import { burnRate, cacheCollapse } from './detectors/spend';
import { agentStorm } from './detectors/storm';
import { FRESH_MS, type StoredAlert } from './finding';
import { recordFindings } from './record';
import { readRules } from './rules';

const DETECTORS: { [Kind in AlertKind]?: Detector<Kind> } = {
  compaction,
  'message-queue-cap': queueCap,
  'message-backlog': backlog,
  'spawn-limit': spawnLimit,
  'spawn-storm': agentStorm,
  'burn-rate': burnRate,
  'cache-collapse': cacheCollapse,
  'tool-loop': toolLoop,
};

const alertsOf = (tx: Db, sessions: string[]): Promise<StoredAlert[]> =>
  tx.select().from(alerts).where(among(sessions));

/** The caller holds the alerts' lock. */
export async function evaluateSessions(tx: Db, sessions: string[], now: number): Promise<void> {
  const moments = await recomputeStarts(tx, sessions);
  const stored = await alertsOf(tx, sessions);
  for (const rule of await readRules(tx)) {
    const detector = DETECTORS[rule.kind] as Detector<AlertKind> | undefined;
    if (!detector || !rule.enabled) continue;
    const chosen = detector.widen ? await unfrozen(tx, await detector.widen(tx, sessions)) : sessions;
    const covered = chosen.length > sessions.length ? await alertsOf(tx, chosen) : stored;
    const own = covered.filter((alert) => alert.rule === rule.id);
    await recordFindings(tx, rule, own, await detect(tx, detector, rule, chosen, now), now);
    if (rule.kind === 'spawn-storm') {
      await evaluateSessionStorms(tx, rule as AlertRule<'spawn-storm'>, { sessions, moments }, now);
    }
  }
}

/** Those that changed since the last call, and either have an event new enough to notify or an alert that fires. */
async function takeLiveSessions(tx: Db, now: number): Promise<string[]> {
  const [{ revision = 0 } = {}] = await tx.select().from(rollupState);
  const since = now - FRESH_MS;
  const slot = Math.floor(since / SLOT_MS);
  const unseen = await tx.select().from(sessionRevisions).where(sql`revision > (select revision from ${alertState})`);
  const changed = new Set(unseen.map(({ session }) => session));
  if (changed.size === 0) return [];
  await awaitWorkers(tx);
  const live = await rowsOf<{ session: string }>(
    tx,
    sql`select session from ${usageSlots} where slot >= ${slot}
        union select session from ${toolSlots} where slot >= ${slot}
        union select session from ${matchedCompactions} where at >= ${since}
        union select session from ${alerts} where ends_at > ${now}
        union select session from ${signals} where ${among([...changed])} and at >= ${since}`,
  );
  await tx.update(alertState).set({ revision }).where(sql`revision < ${revision}`);
  return live.map(({ session }) => session).filter((session) => changed.has(session));
}

/** False if no session has changed and no alert is open. It takes no lock, so an idle server writes nothing. */
export async function hasLiveWork(db: Db, now: number): Promise<boolean> {
  const found = await rowsOf(
    db,
    sql`select where exists (select from ${staleSessions})
          or (select revision from ${rollupState}) > coalesce((select revision from ${alertState}), -1)
          or (select max(ends_at) from ${alerts}) > ${now} or exists (select from ${alerts} where announced)`,
  );
  return found.length > 0;
}

/** However much history the derivation has yet to go through, this does only what can notify. */
export async function evaluateLiveSessions(tx: Db, now: number): Promise<void> {
  await preferIndexes(tx);
  const sessions = await takeLiveSessions(tx, now);
  if (sessions.length > 0) await evaluateSessions(tx, sessions, now);
}
