import { and, eq, ne, sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { sessionRevisions, sessions, usageSlots } from '@/db/schema';
import { linksOf } from '@/lib/agents/pull-requests';
import { spendOf, tally } from '@/lib/agents/spend';
import { readRuns } from '@/lib/context/threads';
import type { AgentFlag, MissRow, SessionDetail, SessionRow, Team } from '@/lib/core/answers';
import { groupBy, sumOf } from '@/lib/core/collections';
import { instant } from '@/lib/core/instants';
import { threadName } from '@/lib/core/thread-names';
import type { SignalKind } from '@/lib/core/vocabulary';
import { ALL_HISTORY, onlySessions } from '@/lib/usage/scope';
import { costliestFirst, dollars } from '@/lib/usage/sums';
import { compareSession } from './comparison';
import { partsOf, reasonsFor } from './reasons';
import { readSessions } from './sessions';
import { loadSession, treeOf, type WholeSession } from './tree';

/** People can reuse a team's name, so only sessions that ran at the same time belong together. */
async function readTeamSessions(db: Db, own: SessionRow, team: string): Promise<SessionDetail['teamSessions']> {
  const others = await db
    .select({ session: sessions.session })
    .from(sessions)
    .where(and(eq(sessions.team, team), ne(sessions.session, own.session)));
  const ids = others.map(({ session }) => session);
  const runs = (await readRuns(db, onlySessions(ALL_HISTORY, ids))).rows;
  return [...groupBy(runs, ({ session }) => session)]
    .filter(([, group]) => group.some((run) => run.startedAt <= own.endedAt && run.endedAt >= own.startedAt))
    .map(([session, group]) => ({
      session,
      agent: (group.find(({ thread }) => thread === threadName({ session, thread: '' })) ?? group[0]).agent,
      costUsd: sumOf(group, ({ costUsd }) => costUsd),
      requests: sumOf(group, ({ requests }) => requests),
      unpricedRequests: sumOf(group, ({ unpricedRequests }) => unpricedRequests),
    }));
}

function flagsOf({ session, flags }: WholeSession): AgentFlag[] {
  const rows = flags.map(({ kind, run, place, endedAt, amount, costNanoUsd, avoidableNanoUsd }) => ({
    kind,
    session,
    thread: threadName(place),
    agent: run.agent,
    at: instant(place.at),
    amount,
    endedAt: endedAt ? instant(endedAt) : null,
    costUsd: dollars(costNanoUsd),
    avoidableCostUsd: avoidableNanoUsd === null ? null : dollars(avoidableNanoUsd),
  }));
  return rows.sort((a, b) => b.costUsd - a.costUsd);
}

function teamOf({ team }: WholeSession): Team | null {
  if (!team) return null;
  const { size, runs, depth, messages } = team;
  return { size, runs, depth, messages, ...spendOf(team), delegatedCostUsd: dollars(team.delegatedNanoUsd) };
}

/** An addressee can be a thread's id, which says less than its agent's name. */
function messagesOf({ runs, teammates }: WholeSession): SessionDetail['messages'] {
  const agents = new Map(runs.map(({ thread, agent }) => [thread, agent]));
  const sent = [...runs, ...teammates].flatMap(({ agent, signals }) =>
    signals
      .filter(({ kind }) => kind === 'message-sent')
      .map(({ subject }) => ({ from: agent, to: subject === null ? 'unknown' : (agents.get(subject) ?? subject) })),
  );
  const pairs = [...groupBy(sent, ({ from, to }) => `${from}\0${to}`).values()];
  return pairs.map((pair) => ({ ...pair[0], count: pair.length })).sort((a, b) => b.count - a.count);
}

function skillsOf({ requests }: WholeSession): SessionDetail['skills'] {
  const groups = [...groupBy(requests, ({ skill }) => skill)];
  return groups.flatMap(([name, own]) => (name ? [{ name, ...spendOf(tally(own)) }] : [])).sort(costliestFirst);
}

export async function readSession(db: Db, id: string, tz: string, misses: MissRow[]): Promise<SessionDetail | null> {
  // Read first, so that whatever arrives meanwhile shows as a later revision.
  const [changed] = await db.select().from(sessionRevisions).where(eq(sessionRevisions.session, id));
  const [summary] = (await readSessions(db, onlySessions(ALL_HISTORY, [id]))).rows;
  const whole = summary && (await loadSession(db, id));
  if (!summary || !whole) return null;
  const [stored] = await db.select().from(sessions).where(eq(sessions.session, id));
  const [list] = await rowsOf<{ nanoUsd: number | null }>(
    db,
    sql`select case when sum(unlisted) = 0 then sum(list_nano_usd)::float8 end as "nanoUsd"
        from ${usageSlots} where session = ${id}`,
  );
  const count = (kind: SignalKind): number => whole.signals.filter((signal) => signal.kind === kind).length;
  const parts = partsOf(whole);
  return {
    ...summary,
    tree: treeOf(whole),
    teamSessions: stored?.team ? await readTeamSessions(db, summary, stored.team) : [],
    listCostUsd: list?.nanoUsd == null ? null : dollars(list.nanoUsd),
    reportedCostUsd: stored?.reportedNanoUsd == null ? null : dollars(stored.reportedNanoUsd),
    why: { summary: await compareSession(db, summary, tz), reasons: reasonsFor(whole, parts, misses), parts },
    flags: flagsOf(whole),
    team: teamOf(whole),
    messages: messagesOf(whole),
    skills: skillsOf(whole),
    pullRequests: linksOf(whole).map(({ pullRequest }) => pullRequest),
    tasks: count('prompt'),
    permissionPrompts: count('permission-prompt'),
    revision: changed?.revision ?? 0,
  };
}
