// Every figure comes from the read that its own page uses, so the review cannot disagree with them.
import type { Db } from '@/db/client';
import type {
  BudgetRow,
  ReviewCoverage,
  ReviewFacts,
  ReviewQuery,
  Status,
  TrendRow,
  UsageRow,
} from '@/lib/core/answers';
import { addDays, checkZone, dayAt, daysIn, type Period } from '@/lib/core/calendar';
import { groupBy, sumOf } from '@/lib/core/collections';
import { type Dimension, HIDDEN, type Query } from '@/lib/core/query';
import type { Reader } from '@/lib/core/reader';
import { budgetsIn } from './budgets';
import { changeBetween, MOVER_DIMENSIONS, moversBetween } from './spend';
import { defaultWeek, type Week, weekAt, weekBefore, weekNamed } from './weeks';

export const LISTED = 5;
const TOP_SAVINGS = 3;
const TREND_WEEKS = 4;
const USAGE_BY: Dimension[] = ['day', 'client', ...MOVER_DIMENSIONS];

type WeekQuery = Query & Period;

async function trendRow(reader: Reader, { label }: Week, query: WeekQuery): Promise<TrendRow> {
  const [{ totals }, misses, peaks, compactions, confusion] = await Promise.all([
    reader.usage(query, []),
    reader.cacheMisses(query),
    reader.contextPeaks(query),
    reader.compactions(query, { limit: 1 }),
    reader.confusion(query),
  ]);
  const { requests, costUsd, unpricedRequests, cacheHitRate } = totals;
  return {
    week: label,
    from: query.from,
    to: query.to,
    requests,
    costUsd,
    unpricedRequests,
    cacheHitRate,
    cacheKnownRequests: requests - totals.cacheUnknownRequests,
    misses: misses.totals,
    threads: peaks.threads,
    medianPeakTokens: peaks.medianTokens,
    p90PeakTokens: peaks.p90Tokens,
    compactions: compactions.total,
    toolCalls: confusion.judgedCalls,
    confusedCalls: confusion.totals.count,
  };
}

async function judgements(
  reader: Reader,
  query: Query,
  since: number,
  at: number,
): Promise<Pick<ReviewFacts, 'candidates' | 'decisions'>> {
  const { rows, monthlySavingUsd } = await reader.verdicts(at);
  const flagged = rows.filter(({ verdict, needsDecision }) => verdict === 'may-delete' && needsDecision);
  const taken = (await reader.decisions(at)).rows.filter((decision) => Date.parse(decision.at) >= since);
  const retirements = (await reader.retirements(query, at)).rows;
  return {
    candidates: { rows: flagged.slice(0, LISTED), total: flagged.length, monthlySavingUsd },
    decisions: { taken, retirements, savedUsd: sumOf(retirements, (each) => each.savedInPeriodUsd) },
  };
}

const namesIn = (rows: UsageRow[], dimension: Dimension): string[] =>
  [...new Set(rows.flatMap((row) => row[dimension] ?? []))].sort();

function whoReported(
  before: UsageRow[],
  after: UsageRow[],
): Omit<ReviewCoverage, 'days' | 'historyStarts' | 'importing' | 'waiting' | 'bill'> {
  const people = namesIn(after, 'person');
  const unpriced = groupBy(
    after.filter((row) => row.unpricedRequests > 0),
    (row) => row.model ?? '',
  );
  return {
    activeDays: namesIn(after, 'day').length,
    clients: namesIn(after, 'client'),
    people: people.includes(HIDDEN) ? null : people.length,
    quietPeople: namesIn(before, 'person').filter((person) => person !== HIDDEN && !people.includes(person)),
    unpricedModels: [...unpriced].map(([model, rows]) => ({
      model,
      requests: sumOf(rows, (row) => row.unpricedRequests),
      tokens: sumOf(rows, (row) => row.inputTokens + row.cacheReadTokens + row.cacheWriteTokens + row.outputTokens),
    })),
  };
}

async function billFor(reader: Reader, { from, to, filters }: WeekQuery): Promise<ReviewCoverage['bill']> {
  if (Object.keys(filters).length > 0) return null;
  const { totals, coverage, causes } = await reader.bill({ from, to });
  return coverage.length > 0 ? { totals, coverage, causes } : null;
}

/** A team's review leaves out the budgets of other teams. */
const concernsTeams = ({ scope }: BudgetRow, teams?: string[]): boolean =>
  !teams || !scope.team || scope.team.some((team) => teams.includes(team));

function historyStart({ firstAt }: Status, { from, to }: Period, tz: string): string | null {
  const day = firstAt && dayAt(firstAt, tz);
  return day && day > from && day <= to ? day : null;
}

export async function gatherReview(db: Db, reader: Reader, asked: ReviewQuery, now: number): Promise<ReviewFacts> {
  const tz = checkZone(asked.tz ?? (await reader.team()).timeZone);
  const { filters = {} } = asked;
  const status = await reader.status();
  const week = asked.week ? weekNamed(asked.week, tz) : defaultWeek(status, tz, now);
  const earlier = weekBefore(week, tz);
  const days = weekAt(now, tz).label === week.label ? daysIn({ from: week.from, to: dayAt(now, tz) }) : 7;
  const queryOf = (each: Week): WeekQuery => ({
    from: each.from,
    to: each === week ? week.to : addDays(each.from, days - 1),
    tz,
    filters,
  });
  const [query, previous] = [queryOf(week), queryOf(earlier)];
  const weeks = [earlier, week];
  while (weeks.length < TREND_WEEKS) weeks.unshift(weekBefore(weeks[0] ?? week, tz));
  const at = Math.min(week.end - 1, now);

  const [after, before] = [await reader.usage(query, USAGE_BY), await reader.usage(previous, USAGE_BY)];
  const alerts = await reader.alerts(query, { severity: 'critical' }, { limit: LISTED });
  const { total, kinds } = await reader.alerts(query, {}, { limit: 1 });
  const trend: TrendRow[] = [];
  for (const each of weeks) trend.push(await trendRow(reader, each, queryOf(each)));
  return {
    week: week.label,
    ...query,
    complete: week.end <= now,
    totals: after.totals,
    previous: { week: earlier.label, from: previous.from, to: previous.to, totals: before.totals },
    change: await changeBetween(db, tz, before.rows, after.rows),
    rows: moversBetween(before.rows, after.rows),
    sessions: await reader.sessions(query, { limit: LISTED }),
    trend,
    cacheMisses: (await reader.cacheMisses(query)).rows,
    confusion: (await reader.confusion(query)).rows.slice(0, LISTED),
    budgets: (await budgetsIn(reader, week.label, now)).filter((budget) => concernsTeams(budget, filters.team)),
    alerts: { total, kinds, critical: alerts.rows },
    ...(await judgements(reader, query, earlier.start, at)),
    savings: (await reader.savings(query)).rows.slice(0, TOP_SAVINGS),
    coverage: {
      ...whoReported(before.rows, after.rows),
      days,
      historyStarts: historyStart(status, { from: earlier.from, to: week.to }, tz),
      importing: status.importing !== null,
      waiting: await reader.waitingProjects(query),
      bill: await billFor(reader, query),
    },
  };
}
