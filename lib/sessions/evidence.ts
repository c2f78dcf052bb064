import { type SQL, sql } from 'drizzle-orm';
import { arrayOf } from '@/db/bulk';
import { cacheMisses } from '@/db/schema';
import { AGENTS } from '@/lib/agents/derivation';
import { AGENT, FLAGGED, SIGNALS } from '@/lib/agents/sources';
import { workIn } from '@/lib/agents/work-costs';
import { sessionsWithComponent } from '@/lib/components/sessions-with';
import { CAP_SIGNALS } from '@/lib/core/agents/flags';
import type { SessionEvidence } from '@/lib/core/answers';
import { UserError } from '@/lib/core/errors';
import { NONE, type Query } from '@/lib/core/query';
import { MARKER_NAMES, MARKERS, type Marker } from '@/lib/core/sessions/markers';
import { MAIN_AGENT } from '@/lib/core/vocabulary';
import type { Derivation } from '@/lib/rollups/derived';
import { sessionsWithConfusion } from '@/lib/tools/confusion';
import { confusionDerivation } from '@/lib/tools/confusion-slots';
import { TURN_ANALYSES } from '@/lib/turns/derivation';
import { COMPACTIONS, type Source, scopeOf, TOOLS, USAGE } from '@/lib/usage/scope';

interface Finder {
  /** What must be up to date first. */
  needs?: Derivation;
  sessions(query: Query, value: string): SQL;
}

const having =
  (source: Source, condition: (value: string) => SQL): Finder['sessions'] =>
  (query, value) =>
    sql`select f.session ${scopeOf(source, query, condition(value))}`;

const working =
  (by: 'skill' | 'pull-request'): Finder['sessions'] =>
  (query, name) =>
    sql`select f.session from ${workIn(query, by)} where ${name === NONE ? sql`f.name is null` : sql`f.name = ${name}`}`;

/** `KIND`, or `KIND:CODE`. */
function isSignal(value: string): SQL {
  const [kind = '', ...code] = value.split(':');
  const known = Object.keys(MARKERS.signal.choices);
  if (!known.includes(kind)) throw new UserError(`"${kind}" is not a valid signal. Choose from ${known.join(', ')}.`);
  const ofKind = sql`f.kind = any(${arrayOf(kind === 'cap-hit' ? CAP_SIGNALS : [kind])})`;
  return code.length > 0 ? sql`${ofKind} and coalesce(f.code, '') = ${code.join(':')}` : ofKind;
}

const FINDERS: Record<Marker, Finder> = {
  flag: { needs: AGENTS, sessions: having(FLAGGED, (kind) => sql`f.kind = ${kind}`) },
  signal: { needs: AGENTS, sessions: having(SIGNALS, isSignal) },
  work: { sessions: having(USAGE, () => sql`${AGENT} <> ${MAIN_AGENT}`) },
  skill: { needs: AGENTS, sessions: working('skill') },
  pr: { needs: AGENTS, sessions: working('pull-request') },
  miss: {
    needs: TURN_ANALYSES,
    sessions: having({ ...USAGE, table: cacheMisses }, (cause) =>
      cause === 'any' ? sql`true` : sql`f.cause = ${cause}`,
    ),
  },
  confusion: { needs: confusionDerivation, sessions: sessionsWithConfusion },
};

export function derivationsFor(evidence: SessionEvidence = {}): Derivation[] {
  return MARKER_NAMES.flatMap((marker) => (evidence[marker] && FINDERS[marker].needs) || []);
}

/** Conditions on `f.session` that keep the sessions behind a number on another page. */
export function evidenceConditions(query: Query, evidence: SessionEvidence): SQL[] {
  const { tool, outcome, component, compacted } = evidence;
  const calls = [
    ...(tool ? [tool === NONE ? sql`f.tool is null` : sql`f.tool = ${tool}`] : []),
    ...(outcome ? [sql`f.outcome = ${outcome}`] : []),
  ];
  return [
    ...(calls.length > 0 ? [sql`select f.session ${scopeOf(TOOLS, query, ...calls)}`] : []),
    ...(compacted ? [sql`select f.session ${scopeOf(COMPACTIONS, query)}`] : []),
    ...(component ? [sessionsWithComponent(component)] : []),
    ...MARKER_NAMES.flatMap((marker) => (evidence[marker] ? [FINDERS[marker].sessions(query, evidence[marker])] : [])),
  ].map((sessions) => sql`f.session in (${sessions})`);
}
