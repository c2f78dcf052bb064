// What reads return. Times are ISO 8601 instants in UTC, and null always means unknown, never zero.
import type { Dimension } from './query';
import type { OwnPrices, RateSource, TokenRates } from './rates';
import type { Channel, CompactionTrigger, ComponentKind, ToolOutcome } from './vocabulary';

export interface Measures {
  requests: number;
  /** Uncached input only. */
  inputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** Part of the writes. */
  cacheWrite1hTokens: number;
  outputTokens: number;
  /** Part of the output. */
  reasoningTokens: number;
  /** API-equivalent cost of the priced requests. */
  costUsd: number;
  /** Cost with every prompt token at the uncached rate, less the real cost. Negative when writes went unread. */
  cacheSavedUsd: number;
  unpricedRequests: number;
  cacheUnknownRequests: number;
  /** Requests recorded without a stop reason, whose output count is a lower bound. */
  lowerBoundRequests: number;
  cacheHitRate: number | null;
}

export type UsageRow = Partial<Record<Dimension, string | null>> & Measures;

/** Rows run in time order when a time unit is among the dimensions, otherwise costliest first. */
export interface Usage {
  rows: UsageRow[];
  totals: Measures;
}

export interface List<Row> {
  rows: Row[];
  /** How many rows there are without paging. */
  total: number;
}

export interface AgentRow extends Measures {
  agent: string;
  /** Threads of this agent. */
  runs: number;
  meanRunCostUsd: number;
  medianRunCostUsd: number;
  maxRunCostUsd: number;
  /** Costliest first. */
  models: { model: string; requests: number; costUsd: number }[];
}

/** One agent's conversation: a session's main thread, or one run of a subagent or teammate. */
export interface ThreadRow extends Measures {
  thread: string;
  session: string;
  agent: string;
  project: string | null;
  person: string | null;
  /** Costliest first. */
  models: string[];
  startedAt: string;
  endedAt: string;
  /** The largest prompt among its ordinary turns. */
  peakTokens: number;
  /** The window that the client reported. */
  windowTokens: number | null;
  /** The most that the thread's model accepts, from the price catalogue. Null where the client has a smaller window too. */
  modelLimitTokens: number | null;
  compactions: number;
}

export interface CompactionRow {
  thread: string;
  session: string;
  agent: string;
  project: string | null;
  at: string;
  trigger: CompactionTrigger | null;
  preTokens: number | null;
  postTokens: number | null;
  durationMs: number | null;
}

/** Newest first. `automatic` counts those among `total` that the client started itself. */
export type Compactions = List<CompactionRow> & { automatic: number };

/** A thread's context over its whole life, one point per ordinary turn. Long threads are thinned, keeping peaks. */
export interface Occupancy {
  thread: string;
  points: { at: string; tokens: number }[];
  compactions: CompactionRow[];
}

export interface ToolCounts {
  calls: number;
  outcomes: Record<ToolOutcome, number>;
}

/** Most called first. `tool` is null for a result whose call was never recorded. */
export interface Tools {
  rows: (ToolCounts & { tool: string | null })[];
  totals: ToolCounts;
}

export interface ComponentRow {
  kind: ComponentKind;
  name: string;
  /** Ships with the client, so users cannot remove it. */
  builtIn: boolean;
  /** Null when transcripts do not show loading, as for hooks. */
  sessionsLoaded: number | null;
  /** Null when use cannot be seen, as for instruction files and rules. */
  sessionsUsed: number | null;
  uses: number | null;
  lastUsedAt: string | null;
  /** Characters it adds to a prompt where it is loaded: its largest listing entry, schema or text. */
  promptChars: number | null;
}

export interface Components {
  rows: ComponentRow[];
  /** Sessions in the query, and how many of them recorded what they loaded. Old clients record nothing. */
  sessions: number;
  sessionsWithListings: number;
}

export interface SessionRow extends Measures {
  session: string;
  client: string;
  project: string | null;
  person: string | null;
  branches: string[];
  /** Costliest first. */
  models: string[];
  startedAt: string;
  endedAt: string;
  threads: number;
  peakTokens: number;
  compactions: number;
}

export interface ThreadNode extends ThreadRow {
  /** Its own cost and that of everything below it. */
  inclusiveCostUsd: number;
  toolCalls: number;
  /** Calls that ended in anything but `ok` or `noResult`. */
  toolErrors: number;
  apiErrors: number;
  children: ThreadNode[];
}

/** A whole session, whatever the period. */
export interface SessionDetail extends SessionRow {
  /** Normally one root, the main thread. */
  tree: ThreadNode[];
  /** Sessions of the same team: teammates that ran in their own terminal, or their lead. */
  teamSessions: { session: string; agent: string; costUsd: number; requests: number; unpricedRequests: number }[];
  /** The client's own total. It also covers requests that no file itemises; a fork's includes its parent's. */
  reportedCostUsd: number | null;
  /** Ours without the user's own rates and discounts, to compare with that. Null if a model has no list price. */
  listCostUsd: number | null;
}

export interface SourceFileRow {
  path: string;
  /** The client whose format it has. */
  client: string | null;
  sizeBytes: number;
  /** Less than `sizeBytes` while the last line is unfinished. */
  readBytes: number;
  lines: number;
  /** Lines per reason, in plain words. */
  skipped: Record<string, number>;
  /** Why the file as a whole was skipped. */
  problem: string | null;
  /** The file is gone. What was read from it stays. */
  deleted: boolean;
  readAt: string;
}

/** Rows are the most recently read first. */
export interface Sources extends List<SourceFileRow> {
  totals: {
    files: number;
    readBytes: number;
    lines: number;
    skippedLines: number;
    skippedFiles: number;
    deletedFiles: number;
    lastReadAt: string | null;
  };
  /** Every reason for skipping, commonest first. `lines` is null where whole files were skipped. */
  reasons: { reason: string; files: number; lines: number | null }[];
}

export interface CoverageRow {
  machine: string;
  client: string;
  /** Those that have reported. A file's records are its lines. */
  channels: { channel: Channel; records: number; lastAt: string }[];
  /** What is missing, what it would add, and how to turn it on. A fault means that no usage arrives at all. */
  gaps: { channel: Channel; fault: boolean; advice: string }[];
}

export interface Coverage {
  rows: CoverageRow[];
  /** Per client, over the sessions for which it gave its own total. At list prices, as that total is. */
  itemised: { client: string; sessions: number; reportedUsd: number; notItemisedUsd: number }[];
  /** Live records that were rejected or dropped, commonest first. */
  refused: { client: string; channel: Channel; reason: string; records: number; lastAt: string }[];
  /** The windows that have not reset yet. */
  planLimits: { client: string; person: string | null; windowMinutes: number; usedPercent: number; resetsAt: string }[];
}

export interface Prices extends OwnPrices {
  /** Every model seen, with today's standard rates after discounts. Null rates mean unpriced. */
  models: { model: string; requests: number; rates: TokenRates | null; source: RateSource | null }[];
}

export interface ImportProgress {
  doneFiles: number;
  totalFiles: number;
  doneBytes: number;
  totalBytes: number;
}

export interface Status {
  version: string;
  demo: boolean;
  storage: 'embedded' | 'postgres';
  /** The zone of reads that name none. */
  timeZone: string;
  /** The first and last request stored. Null without data. */
  firstAt: string | null;
  lastAt: string | null;
  /** Changes whenever stored data does. */
  revision: string;
  /** The agent folders being followed; empty under `--no-watch`. */
  following: { path: string; exists: boolean }[];
  /** Set while the server reads a backlog. */
  importing: ImportProgress | null;
}
