// Digests are derived into a table, and held in memory, where a read fetches only those that changed.
import { and, eq, sql } from 'drizzle-orm';
import { appendRows, arrayOf } from '@/db/bulk';
import { type Db, rowsOf } from '@/db/client';
import { componentSessions, derivations, listings, sessionRevisions } from '@/db/schema';
import { compareText } from '@/lib/core/collections';
import type { ListedComponent } from '@/lib/core/facts';
import { oneAtATime } from '@/lib/core/waiting';
import { bookOf, readPricing } from '@/lib/pricing/current-book';
import { among } from '@/lib/rollups/aliases';
import type { Derivation } from '@/lib/rollups/derived';
import { digestOf } from './digest';
import { readEvents } from './events';
import { Loadouts } from './loadouts';
import type { SessionDigest } from './session-digest';

export const DIGESTS: Derivation = {
  name: 'component-sessions',
  version: 3,
  async recompute(tx, sessions) {
    const book = await bookOf(await readPricing(tx));
    const rows = [...(await readEvents(tx, among(sessions)))].flatMap(([session, events]) => {
      const digest = digestOf(session, events, book);
      return digest ? [{ session, digest: JSON.stringify(digest) }] : [];
    });
    await tx.delete(componentSessions).where(among(sessions));
    await appendRows(tx, componentSessions, rows);
  },
};

const START = { revision: 0, session: '' };
const DIGESTS_AT_ONCE = 1000;

export interface History {
  /** Oldest first. */
  sessions: SessionDigest[];
  loadouts: Loadouts;
}

export class DigestStore {
  readonly #db: Db;
  readonly #digests = new Map<string, SessionDigest>();
  readonly #listings = new Map<string, ListedComponent[]>();
  /** Since the history was last put in order. */
  readonly #fetched: SessionDigest[] = [];
  #missingListings: string[] = [];
  #reached = START;
  #history: History = { sessions: [], loadouts: new Loadouts(this.#listings) };
  readonly #inTurn = oneAtATime();

  constructor(db: Db) {
    this.#db = db;
  }

  /** The same object for as long as nothing changes. A derivation that is behind has not yet told of an erasure. */
  read(isBehind = false): Promise<History> {
    return this.#inTurn(() => this.#catchUp(isBehind));
  }

  async #catchUp(isBehind: boolean): Promise<History> {
    const db = this.#db;
    const [reached = START] = await db
      .select({ revision: derivations.revision, session: derivations.session })
      .from(derivations)
      .where(and(eq(derivations.name, DIGESTS.name), eq(derivations.version, DIGESTS.version)));
    const known = this.#reached;
    const moved = reached.revision !== known.revision || reached.session !== known.session;
    if (moved) await this.#fetchDigests(known);
    // Rows that were deleted together with their revisions leave no other trace.
    const lost = (moved || isBehind) && (await db.$count(componentSessions)) < this.#digests.size;
    if (lost) {
      this.#digests.clear();
      await this.#fetchDigests(START);
    }
    const learnt = await this.#fetchListings();
    if (learnt || moved || lost) {
      const sessions = this.#inOrder();
      this.#history = { sessions, loadouts: learnt ? new Loadouts(this.#listings) : this.#history.loadouts };
    }
    this.#reached = reached;
    return this.#history;
  }

  /** Starts from the last order, since sorting what is nearly sorted takes one pass. */
  #inOrder(): SessionDigest[] {
    const isCurrent = (digest: SessionDigest): boolean => this.#digests.get(digest.session) === digest;
    const sessions = [...this.#history.sessions, ...this.#fetched.splice(0)].filter(isCurrent);
    return sessions.sort((a, b) => a.startedAt - b.startedAt || compareText(a.session, b.session));
  }

  async #fetchDigests(since: typeof START): Promise<void> {
    const changed = await rowsOf<{ revision: number; session: string; text: string | null }>(
      this.#db,
      sql`select revision::float8, session, digest as text
          from (select * from ${sessionRevisions} where (revision, session) > (${since.revision}, ${since.session})
                order by revision, session limit ${DIGESTS_AT_ONCE}) changed
          left join ${componentSessions} using (session) order by changed.revision, session`,
    );
    const wanted = new Set(this.#missingListings);
    for (const { session, text } of changed) {
      const digest = text === null ? null : (JSON.parse(text) as SessionDigest);
      if (digest) this.#digests.set(session, digest);
      else this.#digests.delete(session);
      if (digest) this.#fetched.push(digest);
      for (const carrier of digest?.carriers ?? []) for (const id of carrier.listings) wanted.add(id);
    }
    this.#missingListings = [...wanted].filter((id) => !this.#listings.has(id));
    const last = changed[DIGESTS_AT_ONCE - 1];
    // Without its text, so that no earlier batch is held.
    if (last) return this.#fetchDigests({ revision: last.revision, session: last.session });
  }

  /** A listing can arrive after the sessions that name it. */
  async #fetchListings(): Promise<boolean> {
    if (this.#missingListings.length === 0) return false;
    const found = await this.#db
      .select()
      .from(listings)
      .where(sql`${listings.id} = any(${arrayOf(this.#missingListings)})`);
    for (const { id, components } of found) this.#listings.set(id, components);
    this.#missingListings = this.#missingListings.filter((id) => !this.#listings.has(id));
    return found.length > 0;
  }
}
