import { type SQL, sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import type { Confusion, ConfusionRate, ConfusionRow, ConfusionSums } from '@/lib/core/answers';
import { compareText, groupBy, sumOf } from '@/lib/core/collections';
import { UserError } from '@/lib/core/errors';
import type { Query } from '@/lib/core/query';
import { CONFUSION_LABELS } from '@/lib/core/tools/confusion-labels';
import { CONFUSION_SIGNALS, type ConfusionSignal } from '@/lib/core/vocabulary';
import { scopeOf } from '@/lib/usage/scope';
import { dollars } from '@/lib/usage/sums';
import { CONFUSIONS } from './confusion-slots';

interface Tally extends Pick<ConfusionRow, 'fromTool' | 'toTool' | 'unpriced' | 'errorsAfter'> {
  signal: ConfusionSignal | null;
  model: string | null;
  toolsLoaded: number | null;
  calls: number;
  compared: number;
  comparedShell: number;
  wastedNanoUsd: number;
}

type Amount = 'calls' | 'compared' | 'comparedShell' | 'wastedNanoUsd' | 'unpriced' | 'errorsAfter';
const total = (tallies: Tally[], amount: Amount): number => sumOf(tallies, (tally) => tally[amount]);

function sumsOf(tallies: Tally[]): ConfusionSums {
  return {
    count: total(tallies, 'calls'),
    wastedCostUsd: dollars(total(tallies, 'wastedNanoUsd')),
    unpriced: total(tallies, 'unpriced'),
    errorsAfter: total(tallies, 'errorsAfter'),
  };
}

function ratesBy<Key>(tallies: Tally[], keyOf: (tally: Tally) => Key): [Key, ConfusionRate][] {
  const compared = tallies.filter((tally) => tally.compared > 0);
  return [...groupBy(compared, keyOf)].map(([key, own]) => [
    key,
    {
      calls: total(own, 'compared'),
      confused: total(
        own.filter(({ signal }) => signal),
        'compared',
      ),
    },
  ]);
}

/** Claude Code's telemetry leaves out the calls that the client refused, so a session known only by it shows no signal. */
async function countUnjudged(db: Db, query: Query): Promise<number> {
  const [row] = await rowsOf<{ calls: number | null }>(
    db,
    sql`select sum(calls)::float8 as calls
        from (select sum(f.calls) as calls ${scopeOf(CONFUSIONS, query, sql`s.client = 'claude-code'`)}
              group by f.session having sum(f.compared) = 0 and count(f.signal) = 0) unjudged`,
  );
  return row?.calls ?? 0;
}

export async function readConfusion(db: Db, query: Query): Promise<Confusion> {
  const tallies = await rowsOf<Tally>(
    db,
    sql`select f.signal, f.from_tool as "fromTool", f.to_tool as "toTool", f.model, f.tools_loaded as "toolsLoaded",
          sum(f.calls)::float8 as calls, sum(f.compared)::float8 as compared, sum(f.compared_shell)::float8 as "comparedShell",
          sum(f.wasted_nano_usd)::float8 as "wastedNanoUsd", sum(f.unpriced)::float8 as unpriced,
          sum(f.errors_after)::float8 as "errorsAfter"
        ${scopeOf(CONFUSIONS, query)} group by 1, 2, 3, 4, 5`,
  );
  const confused = tallies.filter((tally): tally is Tally & ConfusionRow => tally.signal !== null);
  const rows = [...groupBy(confused, ({ signal, fromTool, toTool }) => `${signal} ${fromTool} ${toTool}`)]
    .sort(([a, first], [b, second]) => total(second, 'calls') - total(first, 'calls') || compareText(a, b))
    .map(([, own]) => ({ signal: own[0].signal, fromTool: own[0].fromTool, toTool: own[0].toTool, ...sumsOf(own) }));
  const totals = sumsOf(confused);
  const [calls, comparedCalls] = [total(tallies, 'calls'), total(tallies, 'compared')];
  const judgedCalls = calls === comparedCalls ? calls : calls - (await countUnjudged(db, query));
  const samples: Record<ConfusionSignal, number> = {
    'unknown-tool': judgedCalls,
    'invalid-input': judgedCalls,
    'sibling-switch': comparedCalls,
    'back-and-forth': comparedCalls,
    loop: comparedCalls,
    'shell-instead': total(tallies, 'comparedShell'),
  };
  return {
    rows,
    calls,
    judgedCalls,
    comparedCalls,
    totals: { ...totals, errorsAfterOtherCalls: total(tallies, 'errorsAfter') - totals.errorsAfter },
    signals: (Object.keys(CONFUSION_LABELS) as ConfusionSignal[]).map((signal) => ({
      signal,
      ...sumsOf(confused.filter((tally) => tally.signal === signal)),
      sample: samples[signal],
    })),
    byToolsLoaded: ratesBy(tallies, ({ toolsLoaded }) => toolsLoaded)
      .sort(([a], [b]) => (a ?? Number.POSITIVE_INFINITY) - (b ?? Number.POSITIVE_INFINITY))
      .map(([toolsLoaded, rate]) => ({ toolsLoaded, ...rate })),
    byModel: ratesBy(tallies, ({ model }) => model)
      .sort(([a, first], [b, second]) => second.calls - first.calls || compareText(a, b))
      .map(([model, rate]) => ({ model, ...rate })),
  };
}

/** The sessions with a confused call: `any`, one of a signal, or one between two tools, given as `FROM>TO`. */
export function sessionsWithConfusion(query: Query, which: string): SQL {
  const [from, to] = which.split('>');
  const signal = CONFUSION_SIGNALS.find((known) => known === which);
  if (!signal && to === undefined && which !== 'any') {
    throw new UserError(
      `"${which}" is not a valid confusion. Give any, FROM>TO, or one of ${CONFUSION_SIGNALS.join(', ')}.`,
    );
  }
  const pair = sql`coalesce(f.from_tool, '') = ${from} and coalesce(f.to_tool, '') = ${to}`;
  const narrowed = signal ? [sql`f.signal = ${signal}`] : to === undefined ? [] : [pair];
  return sql`select f.session ${scopeOf(CONFUSIONS, query, sql`f.signal is not null`, ...narrowed)}`;
}
