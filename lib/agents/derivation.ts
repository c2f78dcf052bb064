import { sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { appendRows } from '@/db/bulk';
import {
  agentFlags,
  agentLoops,
  agentRuns,
  agentTeams,
  pullRequestBranches,
  signalSlots,
  workSlots,
} from '@/db/schema';
import { SLOT_MS } from '@/lib/core/calendar';
import { groupBy, lastOf, sumOf } from '@/lib/core/collections';
import { among } from '@/lib/rollups/aliases';
import type { Derivation } from '@/lib/rollups/derived';
import { type Analysis, analyse } from './analysis';
import { linksOf, pullRequestOf } from './pull-requests';
import { countUpTo, type Placed, weightOf } from './records';
import type { Run } from './runs';
import { loadPricer, tally } from './spend';

type Slot = Omit<Placed, 'at'> & { slot: number };
type Rows<Table extends PgTable> = Table['$inferInsert'][];

const slotOf = ({ at, session, thread, branch, model }: Placed): Slot => ({
  slot: Math.floor(at / SLOT_MS),
  session,
  thread,
  branch,
  model,
});

/** Events that share every column of a key. Names hold no control characters, and none is empty. */
function bySlot<Event, Key extends Slot>(events: Event[], keyOf: (event: Event) => Key): [Key, Event[]][] {
  const groups = groupBy(events, (event) => Object.values(keyOf(event)).join('\0'));
  return [...groups.values()].map((group) => [keyOf(group[0]), group]);
}

function runRows({ runs }: Analysis): Rows<typeof agentRuns> {
  const lineages = new Map<Run | null, string[]>();
  return runs.map((run) => {
    const lineage = [...new Set([...(lineages.get(run.parent) ?? []), run.agent])];
    lineages.set(run, lineage);
    return { ...slotOf(run.turns[0] ?? run.requests[0]), startupNanoUsd: run.startupNanoUsd, lineage };
  });
}

function loopRows({ runs }: Analysis): Rows<typeof agentLoops> {
  const loops = runs.flatMap((run) => run.loops);
  return loops.map((loop) => ({ ...slotOf(loop[0]), ...tally(loop), at: loop[0].at, endedAt: lastOf(loop).at }));
}

function flagRows({ flags }: Analysis): Rows<typeof agentFlags> {
  return flags.map(({ run: _run, place, endedAt = null, ...flag }) => ({
    ...slotOf(place),
    at: place.at,
    endedAt,
    ...flag,
  }));
}

function teamRows({ session, requests, team }: Analysis): Rows<typeof agentTeams> {
  if (!team) return [];
  const { fullestAt, ...shape } = team;
  return [{ session, startedAt: requests[0]?.at ?? fullestAt, ...shape }];
}

/** A prompt names no model, so a signal borrows what it lacks from its thread's next request. Filters then find it. */
function signalRows({ signals, runs }: Analysis): Rows<typeof signalSlots> {
  const requestsOf = new Map(runs.map(({ thread, requests }) => [thread, requests]));
  return bySlot(signals, (signal) => {
    const requests = requestsOf.get(signal.thread) ?? [];
    const near = requests[countUpTo(requests, signal.at - 1)] ?? requests.at(-1);
    const [branch, model] = [signal.branch ?? near?.branch ?? null, signal.model ?? near?.model ?? null];
    return { ...slotOf({ ...signal, branch, model }), kind: signal.kind, code: signal.code };
  }).map(([key, group]) => ({ ...key, count: sumOf(group, weightOf) }));
}

function workRows(analysis: Analysis): Rows<typeof workSlots> {
  const links = linksOf(analysis);
  return bySlot(analysis.requests, (request) => {
    const { purpose, skill } = request;
    return Object.assign(slotOf(request), { purpose, skill, pullRequest: pullRequestOf(request, links) });
  }).map(([key, group]) => ({ ...key, ...tally(group) }));
}

function branchRows(analysis: Analysis): Rows<typeof pullRequestBranches> {
  const { session } = analysis;
  return linksOf(analysis).flatMap(({ branch, pullRequest }) => (branch ? [{ session, branch, pullRequest }] : []));
}

const TABLES: [PgTable, (analysis: Analysis) => object[]][] = [
  [agentRuns, runRows],
  [agentLoops, loopRows],
  [agentFlags, flagRows],
  [agentTeams, teamRows],
  [signalSlots, signalRows],
  [workSlots, workRows],
  [pullRequestBranches, branchRows],
];

export const AGENTS: Derivation = {
  name: 'agents',
  version: 1,
  requestsPerStep: 5000,
  async recompute(tx, sessions) {
    const analyses = await analyse(tx, sessions, await loadPricer(tx), 'of-teams');
    const chosen = among(analyses.map(({ session }) => session));
    for (const [table, rowsFor] of TABLES) {
      await tx.execute(sql`delete from ${table} where ${chosen}`);
      await appendRows(tx, table, analyses.flatMap(rowsFor));
    }
  },
};
