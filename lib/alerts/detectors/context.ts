import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { matchedCompactions, threads, usageSlots } from '@/db/schema';
import { isFilled, lastOf } from '@/lib/core/collections';
import { countOf, formatCompact, formatPercent } from '@/lib/core/format';
import { threadName } from '@/lib/core/thread-names';
import { among } from '@/lib/rollups/aliases';
import { requestsOnce } from '@/lib/rollups/once-each';
import { OCCURRENCE, type Occurrence, type Places } from '../places';
import { type Detector, describeAgent, type Judgement } from './detector';

type Compaction = Occurrence & { trigger: 'auto' | null; before: number | null; after: number | null };
type FullTurn = Turn & { window: number };
type Turn = Occurrence & { model: string; prompt: number };
type Peak = Omit<Turn, 'id' | 'at'> & { reported: number | null };

const placeOf = (row: Peak | Turn): string => `${row.model} ${threadName(row)}`;

/** Some clients never name a trigger. Far more of their compactions are automatic than not. */
function readCompactions(db: Db, sessions: string[]): Promise<Compaction[]> {
  return rowsOf(
    db,
    sql`select ${OCCURRENCE}, trigger, pre_tokens as before, post_tokens as after from ${matchedCompactions}
        where ${among(sessions)} and trigger is distinct from 'manual'`,
  );
}

/** Without a reported window it takes the most that the model allows, which can only make a context look emptier. */
async function readFullTurns(db: Db, sessions: string[], percent: number): Promise<FullTurn[]> {
  const peaks = await rowsOf<Peak>(
    db,
    sql`select session, thread, model, max(peak_prompt) as prompt, window_tokens as reported
          from ${usageSlots} left join (select * from ${threads} where ${among(sessions)}) t using (session, thread)
          where ${among(sessions)} and peak_prompt > 0 group by session, thread, model, window_tokens`,
  );
  if (peaks.length === 0) return [];
  const { modelLimit } = await import('@/lib/pricing/list-prices');
  const isNear = (prompt: number, window: number): boolean => prompt * 100 >= window * percent;
  const full = peaks.flatMap((peak) => {
    // A prompt that exceeded a figure proves that the figure did not hold for it.
    const window = [peak.reported, modelLimit(peak.model, peak.prompt)].find((size) => size && size >= peak.prompt);
    return window && isNear(peak.prompt, window) ? [{ ...peak, window }] : [];
  });
  if (full.length === 0) return [];

  const windows = new Map(full.map((peak) => [placeOf(peak), peak.window]));
  const least = Math.floor((Math.min(...new Set(windows.values())) * percent) / 100);
  const turns = await rowsOf<Turn>(
    db,
    sql`select ${OCCURRENCE}, model, prompt from ${requestsOnce(among(full.map(({ session }) => session)))} r
          where purpose = 'turn' and prompt >= ${least}`,
  );
  return turns.flatMap((turn) => {
    const window = windows.get(placeOf(turn));
    return window && isNear(turn.prompt, window) ? [{ ...turn, window }] : [];
  });
}

function judgeCompactions(events: [Compaction, ...Compaction[]], criticalAt: number, places: Places): Judgement {
  const latest = lastOf(events);
  const from = latest.before === null ? '' : ` from ${formatCompact(latest.before)} tokens`;
  const to = from && latest.after ? ` to ${formatCompact(latest.after)}` : '';
  const known = events.every(({ trigger }) => trigger !== null);
  const repeats = events.length > 1;
  const sentences = [
    `The context of ${describeAgent(places, latest)} ${known ? 'filled up and ' : ''}was compacted${from}${to}.`,
    repeats && `That makes ${countOf(events.length, known ? 'automatic compaction' : 'compaction')} in this session.`,
    !known && 'The client does not say whether somebody asked for that.',
  ];
  return {
    events,
    severity: events.length >= criticalAt ? 'critical' : 'warning',
    title: repeats ? 'Repeated compaction' : known ? 'Automatic compaction' : 'Compaction',
    text: sentences.filter(Boolean).join(' '),
  };
}

function judgeFullTurns(events: [FullTurn, ...FullTurn[]], places: Places): Judgement {
  const latest = lastOf(events);
  const share = `${formatPercent(latest.prompt / latest.window)} of its ${formatCompact(latest.window)} window`;
  return {
    events,
    severity: 'info',
    title: 'Context near its limit',
    text: `The context of ${describeAgent(places, latest)} reached ${formatCompact(latest.prompt)} tokens, ${share}.`,
  };
}

/** A nearly full context is the first step of the same alert. Once the session has been compacted, it is no news. */
export const compaction: Detector<'compaction', Compaction | FullTurn> = {
  load: async (db, sessions, { percent }) => [
    ...(await readCompactions(db, sessions)),
    ...(await readFullTurns(db, sessions, percent)),
  ],
  judge(events, { criticalAt }, places) {
    const compactions = events.filter((event) => 'trigger' in event);
    if (isFilled(compactions)) return judgeCompactions(compactions, criticalAt, places);
    const turns = events.filter((event) => 'window' in event);
    return isFilled(turns) ? judgeFullTurns(turns, places) : null;
  },
};
