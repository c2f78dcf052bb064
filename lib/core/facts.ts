// What adapters make and ingest takes. Times are epoch milliseconds. No field can hold a prompt, code or output.
import { z } from 'zod';
import {
  EARLIEST_TIME,
  LATEST_TIME,
  MOST_COUNT,
  MOST_DOLLARS,
  MOST_LISTED_COMPONENTS,
  MOST_NAME_CHARS,
  MOST_TOKENS,
} from './limits';
import { cleanName } from './text';
import {
  CHANNELS,
  COMPACTION_TRIGGERS,
  COMPONENT_KINDS,
  CONFUSION_SIGNALS,
  HOOK_OUTCOMES,
  PURPOSES,
  SIGNAL_KINDS,
  TOOL_OUTCOMES,
} from './vocabulary';

// Names come in long lists, so a bad one ends the check of its list.
export const cleanText = z.string().refine((text) => cleanName(text) === text, {
  error: `it is over ${MOST_NAME_CHARS} characters, or holds a control character`,
  abort: true,
});
export const nameSchema = cleanText.min(1, { abort: true });
const name = nameSchema;
const time = z.int().min(EARLIEST_TIME).max(LATEST_TIME);
const tokens = z.int().min(0).max(MOST_TOKENS);
const count = z.int().min(0).max(MOST_COUNT);
const claim = z.int().min(0);
const nanoUsd = z
  .int()
  .min(0)
  .max(MOST_DOLLARS * 1e9);
const channel = z.enum(CHANNELS);
/**
 * The channel, when it gives no id that others share and the adapter had to make one up. Within a session, such
 * records count only beyond as many of the same name, or with the same prompt counts, as any other channel reported.
 */
const unkeyed = channel.nullable();

/** Something that happened once, in one thread, however many copies of it exist. */
const event = z.object({
  id: name,
  session: name,
  /** The agent's id within the session. The main thread's is empty. */
  thread: cleanText,
  /** For its session, thread, time and purpose. */
  claim,
  at: time,
  /** For its branch, model and tool, which the source that places it best may not know. */
  detailClaim: claim,
  branch: name.nullable(),
  model: name.nullable(),
});

const request = event.extend({
  model: name,
  purpose: z.enum(PURPOSES),
  /** Uncached input only. The token kinds do not overlap. */
  input: tokens,
  /** Both null when the source reports no cache use. */
  cacheRead: tokens.nullable(),
  cacheWrite: tokens.nullable(),
  cacheWrite1h: tokens,
  output: tokens,
  reasoning: tokens,
  /** The whole prompt, cached or not. Less than the sum of the kinds when the server sampled more than once. */
  prompt: count,
  /** Whether the counts were recorded after the reply ended. If not, `output` is a lower bound. */
  final: z.boolean(),
  /** Null when it made some, but the source gives no count. The fee is then taken from the reported cost. */
  webSearches: count.nullable(),
  /** The client's own figure, kept beside ours. */
  reportedNanoUsd: nanoUsd.nullable(),
  /** These three are null when standard. */
  speed: name.nullable(),
  tier: name.nullable(),
  region: name.nullable(),
  /** The server's own word on the cache, such as `tools_changed` or `none`, and the tokens that it says were missed. */
  missReason: name.nullable(),
  missedTokens: tokens.nullable(),
  setup: name.nullable(),
  /** The skill that the client says was at work. */
  skill: name.nullable(),
  unkeyed,
});

/** What requests were sent with, besides the conversation. The id is a hash of the rest, so many share one row. */
const setup = z.object({
  id: name,
  clientVersion: name.nullable(),
  effort: name.nullable(),
  /** The cache lifetime that the client asked for, such as `5m` or `1h`. */
  cacheLifetime: name.nullable(),
  systemHash: name.nullable(),
  systemChars: count.nullable(),
  /** A hash of the tools sent with their whole schema, how large they are together, and how many. */
  toolSet: name.nullable(),
  toolChars: count.nullable(),
  toolCount: count.nullable(),
});

const toolCall = event.extend({
  tool: name.nullable(),
  outcome: z.enum(TOOL_OUTCOMES),
  /** The request whose reply made the call. */
  request: name.nullable(),
  /** The size of what went back to the model. */
  resultChars: count.nullable(),
  /** Whether its arguments and result were compared with its neighbours', which takes the session's file. */
  compared: z.boolean(),
  unkeyed,
});

/** What such a comparison found. The id is that of the call at fault. */
const confusion = event.extend({ signal: z.enum(CONFUSION_SIGNALS), fromTool: name, toTool: name });

/** Two tools that were offered together with much the same description. The first is the lower by name. */
const toolOverlap = z.object({ tool: name, other: name, similarity: z.number().min(0).max(1) });

/** One channel's record of a compaction. Its id is that channel's own; channels are matched by thread. */
const compaction = event.extend({
  channel,
  /** False when `at` is only the time of arrival. */
  timed: z.boolean(),
  trigger: z.enum(COMPACTION_TRIGGERS).nullable(),
  preTokens: tokens.nullable(),
  postTokens: tokens.nullable(),
  durationMs: count.nullable(),
});

const componentUse = event.extend({ kind: z.enum(COMPONENT_KINDS), name, builtIn: z.boolean(), unkeyed });

/** Channels share no id for these. Files show a hook only when it says something; telemetry sums a firing's hooks. */
const hookRun = event.extend({
  channel,
  /** The event, and what it matched, such as `PreToolUse:Bash`. */
  firing: name,
  /** The script or program, without its folder and arguments. */
  script: name.nullable(),
  /** How many hooks the row covers. */
  hooks: count,
  outcome: z.enum(HOOK_OUTCOMES),
  durationMs: count.nullable(),
  /** What it added to the conversation. */
  addedChars: count.nullable(),
});

const signal = event.extend({
  kind: z.enum(SIGNAL_KINDS),
  code: name.nullable(),
  subject: name.nullable(),
  amount: count.nullable(),
  unkeyed,
});

const listedComponent = z.object({ kind: z.enum(COMPONENT_KINDS), name, chars: count, builtIn: z.boolean() });

/** Components offered to the model together. The id is a hash of the content, so sessions share one row. */
const listing = z.object({ id: name, components: z.array(listedComponent).max(MOST_LISTED_COMPONENTS) });

/** `at` is when the thread first got the listing. */
const load = z.object({ session: name, thread: cleanText, listing: name, at: time.nullable() });

const session = z.object({
  session: name,
  client: name,
  person: name.nullable(),
  personAssumed: z.boolean(),
  project: name.nullable(),
  projectClaim: claim.nullable(),
  team: name.nullable(),
  /** The client's own running total, and when it started counting. A fork can inherit both. */
  reportedNanoUsd: nanoUsd.nullable(),
  reportedSince: time.nullable(),
});

const thread = z.object({
  session: name,
  thread: cleanText,
  agent: name.nullable(),
  agentClaim: claim.nullable(),
  /** Null when it is the main thread, or unknown. */
  parent: name.nullable(),
  windowTokens: tokens.nullable(),
});

/**
 * Whatever is recorded at one place belongs at another, whichever is heard of first. Aliases can form chains. They let
 * a span find its agent, or a thread its root session, through an ancestor that arrives later.
 */
const alias = z.object({
  session: name,
  thread: cleanText,
  toSession: name,
  toThread: cleanText,
  /** Kept only if the session is otherwise known: the link of a span that may have nothing to do with agents. */
  tentative: z.boolean(),
});

/** The highest reading of one rate-limit window of a plan. */
const planLimit = z.object({
  client: name,
  /** Empty when unknown. */
  person: cleanText,
  windowMinutes: count,
  /** To the nearest minute, so that readings of one window share a key. */
  resetsAt: time,
  usedPercent: z.number().min(0).max(1000),
  at: time,
});

export const factsSchema = z.object({
  sessions: z.array(session),
  threads: z.array(thread),
  requests: z.array(request),
  setups: z.array(setup),
  toolCalls: z.array(toolCall),
  confusions: z.array(confusion),
  toolOverlaps: z.array(toolOverlap),
  compactions: z.array(compaction),
  componentUses: z.array(componentUse),
  hookRuns: z.array(hookRun),
  signals: z.array(signal),
  listings: z.array(listing),
  loads: z.array(load),
  aliases: z.array(alias),
  planLimits: z.array(planLimit),
});

export type Facts = z.infer<typeof factsSchema>;
export type FactKind = keyof Facts;
export type Fact<Kind extends FactKind> = Facts[Kind][number];
export type EventFact = z.infer<typeof event>;
export const EVENT_KINDS = [
  'requests',
  'toolCalls',
  'confusions',
  'compactions',
  'componentUses',
  'hookRuns',
  'signals',
] as const satisfies FactKind[];
export type EventKind = (typeof EVENT_KINDS)[number];
export type ListedComponent = z.infer<typeof listedComponent>;
