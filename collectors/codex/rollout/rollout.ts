import { claimOf } from '@/lib/core/claims';
import type { EventFact, Fact } from '@/lib/core/facts';
import { eventOf, type Place } from '../../builders';
import { newWatchState, type WatchState } from '../../confusion/watch';
import { type ReadingContext, Skip } from '../../format';
import type { Usage } from '../usage';

/** What one `session_meta` line says of a thread. */
export interface Thread {
  id: string;
  /** Set for a subagent. */
  parent: string | null;
  /** Only newer versions name it. */
  root: string | null;
  branch: string | null;
}

/** What a reader of one file remembers. It is saved with the file's offset, so it holds no content. */
export interface RolloutState {
  /** The file's own thread, then those whose history it starts with, the newest first. */
  lineage: Thread[];
  /** Where the lines now being read belong. Null for a copy whose original cannot be told. */
  owner: (Place & { branch: string | null }) | null;
  /** Set while the lines are a copy of an ancestor's history. */
  copy: { endOrdinal: number | null; turnAt: number | null; lastAt: number | null } | null;
  model: string | null;
  tier: string | null;
  /** What the file's own requests are sent with, and the id of that. */
  sentWith: Partial<Fact<'setups'>>;
  setup: string | null;
  watch: WatchState;
  /** How many results have been read. Calls with none between them were made together. */
  results: number;
  /** The latest running total. */
  total: Usage | null;
  /** The running total may continue an ancestor's, and the model has not answered in this file yet. */
  inheritsTotal: boolean;
  /** This turn has `token_usage_record` lines, which its `token_count` lines only restate. */
  itemised: boolean;
  /** The keys of recent requests, each with what tells its first holder from a later one with the same counts. */
  recent: [key: string, identity: string][];
  /** The latest request, which the next lines can reveal as a compaction's. */
  request: { fact: Fact<'requests'>; response: string | null } | null;
  webSearches: number;
  /** The latest compaction. Its size and duration come on later lines. */
  compaction: Fact<'compactions'> | null;
  /** Whether the turn has had a prompt or a tool's result. Unknown in a file that does not mark turns. */
  working?: boolean;
  /** Recent `spawn_agent` calls, with the role that each asked for. */
  spawns: [call: string, role: string | null][];
  skills: { name: string; folder: string; builtIn: boolean }[];
}

/** One file being read. */
export class Rollout {
  readonly context: ReadingContext;
  readonly state: RolloutState;
  /** Of the line being read. */
  at: number | null = null;

  constructor(context: ReadingContext, saved: RolloutState | null) {
    this.context = context;
    this.state = saved ?? {
      lineage: [],
      owner: null,
      copy: null,
      model: null,
      tier: null,
      total: null,
      inheritsTotal: false,
      itemised: false,
      recent: [],
      request: null,
      webSearches: 0,
      compaction: null,
      spawns: [],
      skills: [],
      sentWith: {},
      setup: null,
      watch: newWatchState(),
      results: 0,
    };
  }

  /** Null for a copy, of which only requests and tool calls are read. */
  get ownPlace(): Place | null {
    const { copy, owner } = this.state;
    return copy || !owner ? null : { session: owner.session, thread: owner.thread };
  }

  event(id: string | null): EventFact {
    const { owner, copy, model } = this.state;
    if (!owner) throw new Skip('a record of no known thread');
    const claim = claimOf(copy ? 'copied' : 'proven');
    // A copy is stamped with the time of copying, so its turn's start is nearer the truth.
    const at = copy?.turnAt ?? this.at;
    const { session, thread, branch } = owner;
    return eventOf({ id, session, thread, claim, at, detailClaim: model ? claim : claimOf('unknown'), branch, model });
  }
}
