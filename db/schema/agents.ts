// Derived per session by lib/agents. A row's slot, branch and model are those of the request or signal that began it.
import { index, integer, jsonb } from 'drizzle-orm/pg-core';
import type { FlagKind } from '@/lib/core/agents/flags';
import type { Purpose, SignalKind } from '@/lib/core/vocabulary';
import { label, schema, slotColumns, slotIndexes, wide } from './columns';

const spendColumns = () => ({
  costNanoUsd: wide().notNull(),
  requests: integer().notNull(),
  unpriced: integer().notNull(),
});

/** One row per thread. */
export const agentRuns = schema.table(
  'agent_runs',
  {
    startupNanoUsd: wide().notNull(),
    ...slotColumns(),
    /** Its own agent and those above it, each once. */
    lineage: jsonb().$type<string[]>().notNull(),
  },
  (table) => [index().on(table.slot), index().on(table.session, table.thread)],
);

export const agentLoops = schema.table(
  'agent_loops',
  { at: wide().notNull(), endedAt: wide().notNull(), ...spendColumns(), ...slotColumns() },
  slotIndexes,
);

export const agentFlags = schema.table(
  'agent_flags',
  {
    at: wide().notNull(),
    endedAt: wide(),
    costNanoUsd: wide().notNull(),
    avoidableNanoUsd: wide(),
    amount: integer().notNull(),
    ...slotColumns(),
    kind: label().$type<FlagKind>().notNull(),
  },
  slotIndexes,
);

/** One row per lead session. */
export const agentTeams = schema.table('agent_teams', {
  startedAt: wide().notNull(),
  delegatedNanoUsd: wide().notNull(),
  ...spendColumns(),
  size: integer().notNull(),
  runs: integer().notNull(),
  depth: integer().notNull(),
  messages: integer().notNull(),
  session: label().primaryKey(),
});

export const signalSlots = schema.table(
  'signal_slots',
  { count: wide().notNull(), ...slotColumns(), kind: label().$type<SignalKind>().notNull(), code: label() },
  slotIndexes,
);

/** All spend, split by the skill at work and by the pull request that its own session ties it to. */
export const workSlots = schema.table(
  'work_slots',
  {
    ...spendColumns(),
    ...slotColumns(),
    purpose: label().$type<Purpose>().notNull(),
    skill: label(),
    pullRequest: label(),
  },
  slotIndexes,
);

/** The branch that a session was on when it linked a pull request. Shared branches, such as `main`, are left out. */
export const pullRequestBranches = schema.table(
  'pull_request_branches',
  { session: label().notNull(), branch: label().notNull(), pullRequest: label().notNull() },
  (table) => [index().on(table.session)],
);
