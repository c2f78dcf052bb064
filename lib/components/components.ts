// Counted by session: a session in the query counts with all that it loaded and used, whenever that was.
import { type SQL, sql } from 'drizzle-orm';
import { arrayOf } from '@/db/bulk';
import { type Db, rowsOf } from '@/db/client';
import { componentUses, listings, loads, toolCalls } from '@/db/schema';
import type { ComponentRow, Components } from '@/lib/core/answers';
import { compareText, groupBy, sumOf } from '@/lib/core/collections';
import { mcpServerOf } from '@/lib/core/mcp-names';
import type { Query } from '@/lib/core/query';
import { COMPONENT_KINDS, type ComponentKind } from '@/lib/core/vocabulary';
import { onceEach } from '@/lib/rollups/once-each';
import { scopeOf, USAGE } from '@/lib/usage/scope';

const USE_UNSEEN: ComponentKind[] = ['instructions', 'rule'];

interface Tally {
  kind: ComponentKind;
  name: string;
  builtIn: boolean;
  chars: number | null;
  /** The loadouts that list it. */
  listedIn: Set<Loadout>;
  uses: Use[];
}

/** Sessions that loaded exactly the same listings. A team has few of these, however many sessions it has. */
interface Loadout {
  listings: string[];
  sessions: string[];
}

interface Use {
  kind: ComponentKind;
  name: string;
  session: string;
  uses: number;
  lastAt: number;
  builtIn: boolean;
}

class Tallies extends Map<string, Tally> {
  of(kind: ComponentKind, name: string): Tally {
    const tally = this.get(`${kind} ${name}`) ?? {
      kind,
      name,
      builtIn: false,
      chars: null,
      listedIn: new Set(),
      uses: [],
    };
    this.set(`${kind} ${name}`, tally);
    return tally;
  }
}

async function tallyLoads(db: Db, loadouts: Loadout[]): Promise<Tallies> {
  const ids = [...new Set(loadouts.flatMap((loadout) => loadout.listings))];
  const rows = await db
    .select()
    .from(listings)
    .where(sql`${listings.id} = any(${arrayOf(ids)})`);
  const tallies = new Tallies();
  const members = new Map<string, Tally[]>();
  for (const { id, components } of rows) {
    const listed = components.map(({ kind, name, chars, builtIn }) => {
      const tally = tallies.of(kind, name);
      return Object.assign(tally, {
        // Of one name in two clients, only one may ship with its client. The user can remove the other.
        builtIn: builtIn && (tally.chars === null || tally.builtIn),
        chars: Math.max(tally.chars ?? 0, chars),
      });
    });
    members.set(id, listed);
  }
  for (const loadout of loadouts) {
    for (const id of loadout.listings) for (const tally of members.get(id) ?? []) tally.listedIn.add(loadout);
  }
  // A server adds its tools' entries as well as its own instructions.
  for (const { kind, name, chars } of [...tallies.values()]) {
    const server = kind === 'mcp-tool' ? tallies.get(`mcp-server ${mcpServerOf(name)}`) : undefined;
    if (server) server.chars = (server.chars ?? 0) + (chars ?? 0);
  }
  return tallies;
}

/** A name that was never listed, and never answered a call, is one that the model made up. */
async function dropImagined(db: Db, tallies: Tallies, inScope: SQL): Promise<void> {
  const unlisted = [...tallies.values()].filter(({ kind, listedIn }) => listedIn.size === 0 && kind !== 'hook');
  if (unlisted.length === 0) return;
  const imagined = await rowsOf<Pick<Use, 'kind' | 'name'>>(
    db,
    sql`select u.kind, u.name from ${componentUses} u left join ${toolCalls} c using (id)
        where u.session in (${inScope}) and u.name = any(${arrayOf(unlisted.map(({ name }) => name))})
        group by 1, 2
        having every(coalesce(c.outcome = 'unknownTool' or (c.outcome = 'failed' and u.kind in ('agent', 'skill')), false))`,
  );
  for (const { kind, name } of imagined) {
    if (tallies.get(`${kind} ${name}`)?.listedIn.size === 0) tallies.delete(`${kind} ${name}`);
  }
}

function rowOf({ kind, name, builtIn, chars, listedIn, uses }: Tally, loadoutOf: Map<string, Loadout>): ComponentRow {
  const usedIn = [...groupBy(uses, ({ session }) => session).keys()];
  // Using a component proves that it was loaded, also where the client wrote no listing.
  const unlisted = usedIn.filter((session) => !listedIn.has(loadoutOf.get(session) as Loadout));
  const lastAt = uses.reduce((latest, use) => Math.max(latest, use.lastAt), 0);
  const seen = !USE_UNSEEN.includes(kind);
  return {
    kind,
    name,
    builtIn: builtIn || (listedIn.size === 0 && uses.some((use) => use.builtIn)),
    sessionsLoaded: listedIn.size > 0 ? sumOf(listedIn, ({ sessions }) => sessions.length) + unlisted.length : null,
    sessionsUsed: seen ? usedIn.length : null,
    uses: seen ? sumOf(uses, (use) => use.uses) : null,
    lastUsedAt: lastAt > 0 ? new Date(lastAt).toISOString() : null,
    // Hooks and telemetry name a component without its size.
    promptChars: chars || null,
  };
}

export async function readComponents(db: Db, query: Query): Promise<Components> {
  const inScope: SQL = sql`select distinct f.session ${scopeOf(USAGE, query)}`;
  const loadouts = await rowsOf<Loadout>(
    db,
    sql`select listings, array_agg(session) as sessions
        from (select session, array_remove(array_agg(listing order by listing), null) as listings
              from (${inScope}) chosen left join ${loads} using (session) group by session) each_session
        group by listings`,
  );
  const uses = await rowsOf<Use>(
    db,
    sql`select kind, name, session, count(*)::int as uses, max(at)::float8 as "lastAt", bool_or(built_in) as "builtIn"
        from ${onceEach(componentUses, 'kind, name', sql`session in (${inScope})`)} uses group by 1, 2, 3`,
  );

  const tallies = await tallyLoads(db, loadouts);
  for (const use of uses) {
    // A slash invocation does not say whether it names a skill or a command.
    const skill = use.kind === 'command' ? tallies.get(`skill ${use.name}`) : undefined;
    (skill?.listedIn.size ? skill : tallies.of(use.kind, use.name)).uses.push(use);
  }

  await dropImagined(db, tallies, inScope);

  const loadoutOf = new Map(loadouts.flatMap((loadout) => loadout.sessions.map((id) => [id, loadout] as const)));
  const rows = [...tallies.values()].map((tally) => rowOf(tally, loadoutOf));
  rows.sort((a, b) => COMPONENT_KINDS.indexOf(a.kind) - COMPONENT_KINDS.indexOf(b.kind) || compareText(a.name, b.name));
  return {
    rows,
    sessions: loadoutOf.size,
    sessionsWithListings: sumOf(loadouts, (loadout) => (loadout.listings.length > 0 ? loadout.sessions.length : 0)),
  };
}
