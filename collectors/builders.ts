// Facts with their unknowns filled in, so that an adapter states only what it knows.
// In code that runs per record, no object starts with a spread and then gains fields: Node 20 takes 14 times as long.
import { claimOf } from '@/lib/core/claims';
import type { EventFact, Fact, ListedComponent } from '@/lib/core/facts';
import { MOST_LISTED_COMPONENTS } from '@/lib/core/limits';
import { memoised } from '@/lib/core/memoised';
import type { SignalKind } from '@/lib/core/vocabulary';
import { COMPACTION_TRIGGERS } from '@/lib/core/vocabulary';
import { tokens } from './fields';
import { type AdapterContext, Skip } from './format';
import { shortHash } from './hash';

/** Every request holds one, so it is short. */
const SETUP_ID_CHARS = 12;

export interface Place {
  session: string;
  thread: string;
}

type KnownEvent = Place & { id: string | null; at: number | null; claim: number } & Partial<
    Pick<EventFact, 'detailClaim' | 'branch' | 'model'>
  >;

/** Unless told otherwise, the source is taken to know branch, model and tool less well than any file does. */
export function eventOf({ id, session, thread, claim, at, detailClaim, branch, model }: KnownEvent): EventFact {
  if (at === null) throw new Skip('a missing or impossible time');
  if (id === null) throw new Skip('a record without an id');
  return {
    id,
    session,
    thread,
    claim,
    at,
    detailClaim: detailClaim ?? claimOf('mentioned'),
    branch: branch ?? null,
    model: model ?? null,
  };
}

type Request = Fact<'requests'>;
type Counts = Pick<Request, 'input' | 'output' | 'cacheRead' | 'cacheWrite'>;

/** `input` must not include cached tokens, and `output` must include reasoning. Both cache counts null is unknown. */
export function requestOf(event: EventFact, known: Counts & Partial<Omit<Request, keyof EventFact>>): Request {
  const { input, output } = known;
  if (input < 0) throw new Skip('more cached tokens than input tokens');
  // Some sources give no cache counts at all, which is not the same as no cache use.
  const cacheKnown = known.cacheRead !== null || known.cacheWrite !== null;
  const [cacheRead, cacheWrite] = [known.cacheRead ?? 0, known.cacheWrite ?? 0];
  // Spelt out, because spreading costs a measurable share of an import.
  return {
    id: event.id,
    session: event.session,
    thread: event.thread,
    claim: event.claim,
    at: event.at,
    detailClaim: event.detailClaim,
    branch: event.branch,
    model: event.model ?? 'unknown',
    purpose: known.purpose ?? 'turn',
    input: within(input),
    cacheRead: cacheKnown ? cacheRead : null,
    cacheWrite: cacheKnown ? cacheWrite : null,
    cacheWrite1h: Math.min(known.cacheWrite1h ?? 0, cacheWrite),
    output: within(output),
    reasoning: Math.min(known.reasoning ?? 0, output),
    prompt: known.prompt ?? input + cacheRead + cacheWrite,
    final: known.final ?? true,
    webSearches: known.webSearches === undefined ? 0 : known.webSearches,
    reportedNanoUsd: known.reportedNanoUsd ?? null,
    speed: known.speed ?? null,
    tier: known.tier ?? null,
    region: known.region ?? null,
    missReason: known.missReason ?? null,
    missedTokens: known.missedTokens ?? null,
    setup: known.setup ?? null,
    skill: known.skill ?? null,
    unkeyed: known.unkeyed ?? null,
  };
}

/** An adapter may have added counts up. */
function within(sum: number): number {
  return tokens(sum) ?? 0;
}

export function toolCallOf(
  { id, session, thread, claim, at, detailClaim, branch, model }: EventFact,
  tool: string | null,
  outcome: Fact<'toolCalls'>['outcome'],
  { unkeyed = null, request = null, resultChars = null, compared = false }: Partial<Fact<'toolCalls'>> = {},
): Fact<'toolCalls'> {
  // A record that does not name the tool must not outrank one that does.
  const details = tool ? detailClaim : claimOf('unknown');
  return {
    id,
    session,
    thread,
    claim,
    at,
    detailClaim: details,
    branch,
    model,
    tool,
    outcome,
    request,
    resultChars,
    compared,
    unkeyed,
  };
}

type Compaction = Fact<'compactions'>;

/** `trigger` is the client's own word, and counts only if it is one of ours. */
export function compactionOf(
  event: EventFact,
  channel: Compaction['channel'],
  known: Partial<Pick<Compaction, 'timed' | 'preTokens' | 'postTokens' | 'durationMs'>> & { trigger?: unknown },
): Compaction {
  const { timed = true, preTokens = null, postTokens = null, durationMs = null } = known;
  const trigger = COMPACTION_TRIGGERS.find((each) => each === known.trigger) ?? null;
  return { ...event, channel, timed, trigger, preTokens, postTokens, durationMs };
}

export function addSignal(
  { facts }: Pick<AdapterContext, 'facts'>,
  event: EventFact,
  kind: SignalKind,
  { code = null, subject = null, amount = null, unkeyed = null }: Partial<Fact<'signals'>> = {},
): void {
  facts.add('signals', { kind, code, subject, amount, unkeyed, ...event });
}

/** A teammate is started again at each turn, and a session at each resume. Those merge into the first. */
export function addStart(context: AdapterContext, event: EventFact): void {
  addSignal(context, { ...event, id: shortHash('start', event.session, '\0', event.thread) }, 'start');
}

const idOfSetupText = memoised((json: string): string => shortHash(json).slice(0, SETUP_ID_CHARS));
export const setupIdOf = (setup: Omit<Fact<'setups'>, 'id'>): string => idOfSetupText(JSON.stringify(setup));
export const listingIdOf = (components: ListedComponent[]): string => shortHash(JSON.stringify(components));

/** The id is a hash of the fields in this order. */
const UNKNOWN_SETUP = {
  clientVersion: null,
  effort: null,
  cacheLifetime: null,
  systemHash: null,
  systemChars: null,
  toolSet: null,
  toolChars: null,
  toolCount: null,
};

/** Returns the id by which requests name it. */
export function addSetup({ facts }: AdapterContext, known: Partial<Fact<'setups'>>): string {
  const setup = { ...UNKNOWN_SETUP, ...known };
  const id = setupIdOf(setup);
  facts.add('setups', { id, ...setup });
  return id;
}

/** Every session that an event names needs one of these, or its client is unknown. */
export function describeSession(
  { facts, person, personAssumed = false }: AdapterContext,
  client: string,
  session: string,
  known: Partial<Fact<'sessions'>> = {},
): void {
  facts.add('sessions', {
    session,
    client,
    person,
    personAssumed: personAssumed || !person,
    project: null,
    projectClaim: null,
    team: null,
    reportedNanoUsd: null,
    reportedSince: null,
    ...known,
  });
}

export function describeThread(
  { facts }: AdapterContext,
  { session, thread }: Place,
  known: Partial<Fact<'threads'>>,
): void {
  facts.add('threads', { session, thread, agent: null, agentClaim: null, parent: null, windowTokens: null, ...known });
}

/** Records that a thread was offered these components together. */
export function addListing(
  { facts }: AdapterContext,
  { session, thread }: Place,
  at: number | null,
  offered: ListedComponent[],
): void {
  if (offered.length === 0) return;
  const components = offered.slice(0, MOST_LISTED_COMPONENTS);
  const id = listingIdOf(components);
  facts.add('listings', { id, components });
  facts.add('loads', { session, thread, listing: id, at });
}
