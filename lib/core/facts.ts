// What adapters make and ingest takes. Times are epoch milliseconds. No field can hold a prompt, code or output.
import { z } from 'zod';
import { EARLIEST_TIME, LATEST_TIME, MOST_COUNT, MOST_DOLLARS, MOST_LISTED_COMPONENTS, MOST_TOKENS } from './limits';
import { cleanName } from './text';
import { COMPACTION_TRIGGERS, COMPONENT_KINDS, PURPOSES, TOOL_OUTCOMES } from './vocabulary';

const cleanText = z.string().refine((text) => cleanName(text) === text, 'too long, or holds control characters');
export const nameSchema = cleanText.min(1);
const name = nameSchema;
const time = z.int().min(EARLIEST_TIME).max(LATEST_TIME);
const tokens = z.int().min(0).max(MOST_TOKENS);
const count = z.int().min(0).max(MOST_COUNT);
const claim = z.int().min(0);

/** Something that happened once, in one thread, however many copies of it exist. */
const event = z.object({
  id: name,
  session: name,
  /** The agent's id within the session. The main thread's is empty. */
  thread: cleanText,
  claim,
  at: time,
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
  webSearches: count,
  /** These three are null when standard. */
  speed: name.nullable(),
  tier: name.nullable(),
  region: name.nullable(),
});

const toolCall = event.extend({ tool: name.nullable(), outcome: z.enum(TOOL_OUTCOMES) });

/** One channel's record of a compaction. Its id is that channel's own: none is shared between channels. */
const compaction = event.extend({
  trigger: z.enum(COMPACTION_TRIGGERS).nullable(),
  preTokens: tokens.nullable(),
  postTokens: tokens.nullable(),
  durationMs: count.nullable(),
});

const componentUse = event.extend({ kind: z.enum(COMPONENT_KINDS), name, builtIn: z.boolean() });

const signal = event.extend({ kind: z.enum(['api-error']), code: name.nullable() });

const listedComponent = z.object({ kind: z.enum(COMPONENT_KINDS), name, chars: count, builtIn: z.boolean() });

/** Components offered to the model together. The id is a hash of the content, so sessions share one row. */
const listing = z.object({ id: name, components: z.array(listedComponent).max(MOST_LISTED_COMPONENTS) });

const load = z.object({ session: name, listing: name });

const session = z.object({
  session: name,
  client: name,
  person: name.nullable(),
  project: name.nullable(),
  projectClaim: claim.nullable(),
  team: name.nullable(),
  /** The client's own running total. */
  reportedNanoUsd: z
    .int()
    .min(0)
    .max(MOST_DOLLARS * 1e9)
    .nullable(),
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

export const factsSchema = z.object({
  sessions: z.array(session),
  threads: z.array(thread),
  requests: z.array(request),
  toolCalls: z.array(toolCall),
  compactions: z.array(compaction),
  componentUses: z.array(componentUse),
  signals: z.array(signal),
  listings: z.array(listing),
  loads: z.array(load),
});

export type Facts = z.infer<typeof factsSchema>;
export type FactKind = keyof Facts;
export type Fact<Kind extends FactKind> = Facts[Kind][number];
export type EventFact = z.infer<typeof event>;
export type ListedComponent = z.infer<typeof listedComponent>;
