import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { sessions, threads, usageSlots } from '@/db/schema';
import { lastOf, maxOf, sumOf } from '@/lib/core/collections';
import { MAIN_AGENT } from '@/lib/core/vocabulary';
import { among } from '@/lib/rollups/aliases';
import { type Run, spawningTurn } from './runs';
import { costOf, type Tally, tally } from './spend';

/** About how long a run has been at work when its first reply is recorded. */
const FIRST_REPLY_MS = 10_000;

const MESSAGE_TOOLS = ['SendMessage', 'send_message', 'send_input', 'followup_task'];

export interface Membership {
  lead: string;
  member: string;
}

/**
 * The teams that the sessions lead or belong to. A teammate in a terminal of its own is a session whose main thread has
 * a name. People can reuse a team's name, so it belongs to the lead that ran at the same time.
 */
export async function readMemberships(db: Db, ids: string[]): Promise<Membership[]> {
  const named = sql`exists (select from ${threads} t
    where t.session = s.session and t.thread = '' and t.agent <> ${MAIN_AGENT})`;
  const all = await rowsOf<Membership>(
    db,
    sql`with split as (
          select team from ${sessions} s where team in (select team from ${sessions} where ${among(ids)}) and ${named}),
        span as (
          select s.session, s.team, ${named} as named, min(first_at) as first_at, max(last_at) as last_at
          from ${sessions} s join ${usageSlots} using (session) where s.team in (select team from split) group by 1, 2)
        select head.session as lead, member.session as member from span head join span member using (team)
        where member.named and not head.named and member.first_at <= head.last_at and member.last_at >= head.first_at
        order by 1, 2`,
  );
  const asked = new Set(ids);
  const leads = new Set(all.filter(({ lead, member }) => asked.has(lead) || asked.has(member)).map(({ lead }) => lead));
  return all.filter(({ lead }) => leads.has(lead));
}

export interface TeamShape extends Tally {
  size: number;
  /** When it reached that size. */
  fullestAt: number;
  runs: number;
  depth: number;
  messages: number;
  delegatedNanoUsd: number;
}

/** A run is at work from just before its first reply to its last. The lead waits for them all, so it always is. */
function fullest(helpers: Run[], lead: Run): { size: number; fullestAt: number } {
  const changes = helpers.flatMap((run) => {
    const [first, last] = [run.requests[0].at, lastOf(run.requests).at];
    const start = Math.max(spawningTurn(run)?.at ?? first, first - FIRST_REPLY_MS);
    return [
      { at: start, step: 1 },
      { at: Math.max(last, start + 1), step: -1 },
    ];
  });
  let [size, best] = [1, { size: 1, fullestAt: lead.requests[0].at }];
  for (const { at, step } of changes.sort((a, b) => a.at - b.at || a.step - b.step)) {
    size += step;
    if (size > best.size) best = { size, fullestAt: at };
  }
  return best;
}

/** Only Claude Code's files record a message as such. Elsewhere there is the call that sent it. */
function messagesSent({ signals, calls }: Run): number {
  const recorded = signals.filter(({ kind }) => kind === 'message-sent').length;
  return recorded || calls.filter(({ tool, outcome }) => outcome === 'ok' && MESSAGE_TOOLS.includes(tool ?? '')).length;
}

/** `runs` are the lead session's, followed by those of its teammates' sessions. Null for an agent that worked alone. */
export function shapeTeam(runs: Run[]): TeamShape | null {
  const [lead, ...helpers] = runs;
  if (!lead || helpers.length === 0) return null;
  return {
    ...fullest(helpers, lead),
    ...tally(runs.flatMap(({ requests }) => requests)),
    runs: runs.length,
    depth: maxOf(runs, ({ depth }) => depth),
    messages: sumOf(runs, messagesSent),
    delegatedNanoUsd: sumOf(helpers, ({ requests }) => costOf(requests)),
  };
}
