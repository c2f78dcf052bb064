// A teammate's inbox has no cap and leaves no trace of its depth, so that is sends since the last delivery.
import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { sessions as sessionTable } from '@/db/schema';
import { greatest, groupBy } from '@/lib/core/collections';
import { HOUR_MS } from '@/lib/core/durations';
import { countOf } from '@/lib/core/format';
import { MAIN_AGENT } from '@/lib/core/vocabulary';
import { among } from '@/lib/rollups/aliases';
import { inTimeOrder, type Occurrence, readPlaces } from '../places';
import { readSignals, type Signal } from './caps';
import type { Detector } from './detector';

/** Teams end without a word, and their names are used again. */
const FORGOTTEN_MS = 6 * HOUR_MS;
/** What senders call the main agent. */
const LEAD = 'team-lead';

type Waiting = Occurrence & { teammate: string; depth: number };

/** A teammate in its own terminal is a session of its own. */
function withTeams(db: Db, sessions: string[]): Promise<{ session: string; team: string | null }[]> {
  return rowsOf(
    db,
    sql`select session, team from ${sessionTable} where ${among(sessions)}
        union select session, team from ${sessionTable}
        where team = any(array(select team from ${sessionTable} where ${among(sessions)}))`,
  );
}

/** The sends that left the inbox at least so deep. All of one pile count for the session that began it. */
function pileUp(ordered: (Signal & { teammate: string })[], deep: number): Waiting[] {
  let pile: Signal[] = [];
  return ordered.flatMap((signal) => {
    // A delivery empties the inbox.
    if (signal.kind === 'message-delivered' || signal.at - (pile.at(-1)?.at ?? 0) > FORGOTTEN_MS) pile = [];
    if (signal.kind === 'message-delivered') return [];
    const depth = pile.push(signal);
    const { session, thread } = pile[0] ?? signal;
    return depth >= deep ? [{ ...signal, session, thread, depth }] : [];
  });
}

export const backlog: Detector<'message-backlog', Waiting> = {
  widen: async (db, sessions) => [
    ...new Set([...sessions, ...(await withTeams(db, sessions)).map((row) => row.session)]),
  ],
  async load(db, sessions, { messages }) {
    const all = await readSignals(db, sessions, 'message-sent', 'message-delivered');
    const signals = all.filter(({ code }) => code === 'teammate').sort(inTimeOrder);
    if (signals.length < messages) return [];
    const places = await readPlaces(db, signals);
    const teams = new Map((await withTeams(db, sessions)).map(({ session, team }) => [session, team]));
    const addressed = signals.map((signal) => {
      const name = signal.kind === 'message-sent' ? signal.subject : places.labelsOf(signal).agent;
      return { ...signal, teammate: name === MAIN_AGENT ? LEAD : (name ?? 'unknown') };
    });
    const inboxes = groupBy(addressed, ({ session, teammate }) => `${teams.get(session) ?? session}\0${teammate}`);
    return [...inboxes.values()].flatMap((own) => pileUp(own, messages));
  },
  judge(events) {
    const { depth, teammate } = greatest(events, (event) => event.depth);
    return {
      events,
      count: depth,
      severity: 'warning',
      title: 'Message backlog',
      text: `${countOf(depth, 'message')} piled up for teammate “${teammate}”, who gets them all in one turn.`,
    };
  },
};
