// One session, as verdicts see it. Times are epoch milliseconds.
import type { ComponentName } from '@/lib/core/answers';
import type { Failure } from '@/lib/core/components/conditions';
import type { Channel, ComponentKind } from '@/lib/core/vocabulary';

/** The threads that got the same listings in the same order. The other arrays count from each listing's arrival. */
export interface Carrier {
  listings: string[];
  requests: number[];
  /** What one token cost, carried through those requests at their own cache mix. */
  usdPerToken: number[];
}

export interface DigestedUse {
  kind: ComponentKind;
  name: string;
  uses: number;
  firstAt: number;
  lastAt: number;
  builtIn: boolean;
  /** False when the client knew nothing by that name, or when it is only a request's or a thread's label. */
  provesItExists: boolean;
}

export interface DigestedRuns {
  channel: Channel;
  firing: string;
  script: string | null;
  runs: number;
  blocks: number;
  /** The runs that blocked or added context. */
  interventions: number;
  failures: number;
  lastAt: number;
  ms: number | null;
  /** What it added to the conversation, times the price of carrying a token from then on. */
  charUsd: number;
}

export interface SessionDigest {
  session: string;
  client: string;
  person: string | null;
  project: string | null;
  startedAt: number;
  /** It did work of its own, in a conversation of its own. A fork may have inherited what it would have asked for. */
  standsAlone: boolean;
  /** The kinds of which it used one without saying which. */
  hidden: ComponentKind[];
  requestsByModel: [model: string, requests: number][];
  /** Of most of its main thread's turns. */
  model: string | null;
  /** Null when part of it is unpriced. */
  costUsd: number | null;
  usdPerToken: number;
  prompts: number;
  calls: number;
  failedCalls: number;
  retries: number;
  compactions: number;
  tools: string[];
  failures: [failure: Failure, tool: string | null][];
  carriers: Carrier[];
  uses: DigestedUse[];
  /** By the names of their files and folders. To read one may be to follow it, or only to edit it. */
  filesRead: ComponentName[];
  hooks: DigestedRuns[];
}
