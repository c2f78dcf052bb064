// Counted by session: a session in the query counts with all that it loaded and used, whenever that was.
import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import type { ComponentRow, Components, ComponentUsage } from '@/lib/core/answers';
import { compareText, groupBy, maxOf, sumOf } from '@/lib/core/collections';
import { byKindThenName } from '@/lib/core/components/names';
import { instantOrNull } from '@/lib/core/instants';
import type { Query } from '@/lib/core/query';
import type { ComponentKind } from '@/lib/core/vocabulary';
import { scopeOf, USAGE } from '@/lib/usage/scope';
import type { Rent } from './evidence/rent';
import type { SessionDigest } from './evidence/session-digest';
import type { Sightings } from './evidence/sightings';
import type { Judgement } from './judging/judgement';

const USE_UNSEEN: ComponentKind[] = ['instructions', 'rule'];

export async function sessionsIn(db: Db, query: Query, all: SessionDigest[]): Promise<SessionDigest[]> {
  if (!query.from && !query.to && Object.keys(query.filters).length === 0) return all;
  const [chosen] = await rowsOf<{ ids: string[] | null }>(
    db,
    sql`select json_agg(session) as ids from (select distinct f.session ${scopeOf(USAGE, query)}) chosen`,
  );
  const ids = new Set(chosen?.ids);
  return all.filter(({ session }) => ids.has(session));
}

export function usageOf(sightings: Sightings, rent: Rent | undefined): ComponentUsage {
  const { kind, name, builtIn, chars, listedIn, uses } = sightings;
  const seen = !USE_UNSEEN.includes(kind);
  const runs = [...sightings.runs.values()];
  const timed = runs.filter(({ ms }) => ms !== null);
  // Using a component proves that it was loaded, also where the client wrote no listing.
  const loaded = uses.size + sumOf(listedIn, (session) => Number(!uses.has(session)));
  const users = [...groupBy(uses.keys(), ({ person }) => person)].sort(
    (a, b) => b[1].length - a[1].length || compareText(a[0], b[0]),
  );
  return {
    kind,
    name,
    builtIn,
    sessionsLoaded: listedIn.length > 0 ? loaded : null,
    sessionsUsed: seen ? uses.size : null,
    uses: seen ? sumOf(uses.values(), (use) => use.uses) : null,
    lastUsedAt: instantOrNull(maxOf([...uses.values()], (use) => use.lastAt)),
    // Hooks and telemetry name a component without its size.
    promptChars: chars || null,
    tokensPerRequest: rent?.tokens ? Math.ceil(rent.tokens / rent.requests) : null,
    // Tokens that cost nothing were carried by a model without a price.
    rentUsd: rent && (rent.usd > 0 || runs.length > 0) ? rent.usd : null,
    usedBy: users.flatMap(([person]) => person ?? []),
    firings: runs.length > 0 ? sumOf(runs, (run) => run.firings) : null,
    blocks: runs.length > 0 ? sumOf(runs, (run) => run.blocks) : null,
    addedMs: timed.length > 0 ? sumOf(timed, (run) => run.ms ?? 0) : null,
  };
}

export function componentsIn({ survey, verdicts }: Judgement, sessions: SessionDigest[], query: Query): Components {
  const sighted = survey.sight(sessions);
  const rents = survey.rentIn(sessions, sighted);
  const projects = new Set(sessions.map(({ project }) => project));
  const narrowed = Object.keys(query.filters).length > 0;
  const rows = [...sighted].flatMap(([key, sightings]): ComponentRow[] => {
    const verdict = verdicts.get(key);
    if (!verdict) return [];
    // What only a scan knows of belongs to no session, so a filter keeps it by its project.
    const inSessions = sightings.listedIn.length + sightings.uses.size > 0;
    if (!inSessions && narrowed && !verdict.projects.some((project) => projects.has(project))) return [];
    return [{ ...usageOf(sightings, rents.get(key)), ...verdict }];
  });
  rows.sort(byKindThenName);
  return {
    rows,
    sessions: sessions.length,
    sessionsWithListings: sessions.filter(({ carriers }) => carriers.length > 0).length,
    rentUsd: sumOf(rows, ({ builtIn, partOf, rentUsd }) => (builtIn || partOf ? 0 : (rentUsd ?? 0))),
  };
}
