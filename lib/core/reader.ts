import type {
  AgentRow,
  Compactions,
  Components,
  Coverage,
  List,
  Occupancy,
  Prices,
  SessionDetail,
  SessionRow,
  Sources,
  Status,
  ThreadRow,
  Tools,
  Usage,
} from './answers';
import type { Dimension, Page, Query } from './query';
import type { ComponentKind, ToolOutcome } from './vocabulary';

/** Narrows a list of sessions to those in which something happened. */
export interface SessionEvidence {
  tool?: string;
  outcome?: ToolOutcome;
  /** Sessions that used the component or, with `loaded`, that loaded it. */
  component?: { kind: ComponentKind; name: string; loaded?: boolean };
  compacted?: boolean;
}

/** Every read there is. Pages, the API and the CLI all go through it, so they cannot disagree. */
export interface Reader {
  usage(query: Query, by: Dimension[], page?: Page): Promise<Usage>;
  /** Costliest first. */
  agents(query: Query): Promise<List<AgentRow>>;
  /** Threads, costliest first. */
  runs(query: Query, page?: Page): Promise<List<ThreadRow>>;
  /** Threads with at least one ordinary turn, highest peak first. */
  context(query: Query, page?: Page): Promise<List<ThreadRow>>;
  /** In the order asked for. */
  occupancy(threads: string[]): Promise<Occupancy[]>;
  compactions(query: Query, page?: Page): Promise<Compactions>;
  tools(query: Query): Promise<Tools>;
  components(query: Query): Promise<Components>;
  /** Costliest first. */
  sessions(query: Query, page?: Page, evidence?: SessionEvidence): Promise<List<SessionRow>>;
  session(id: string): Promise<SessionDetail | null>;
  sources(only: 'all' | 'skipped', page?: Page): Promise<Sources>;
  coverage(): Promise<Coverage>;
  prices(): Promise<Prices>;
  status(): Promise<Status>;
}

// Next's bundles are separate module instances, and the embedded database allows only one connection.
const SHARED_READER: unique symbol = Symbol.for('harnessmeter.reader');
const shared = globalThis as { [SHARED_READER]?: Reader };

export function shareReader(reader: Reader): void {
  shared[SHARED_READER] = reader;
}

export function sharedReader(): Reader {
  const reader = shared[SHARED_READER];
  if (!reader) throw new Error('The pages run inside "harnessmeter serve", not under "next start".');
  return reader;
}
