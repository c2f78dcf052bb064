import { type Bucket, bucketAt } from '@/lib/core/calendar';
import { isFilled, lastOf, sumOf } from '@/lib/core/collections';
import { countOf, formatMoney, formatPercent } from '@/lib/core/format';
import { readTeam } from '@/lib/team/zone';
import {
  type BudgetRule,
  forecastOf,
  lookBack,
  pathOfBudget,
  readHistoryStart,
  readSpend,
  type Spend,
  totalOf,
} from '../budgets';
import { type Finding, labelsOfScope } from '../finding';
import { type Check, STANDING } from './check';

/** A forecast alert stays until the forecast is under this share of the limit, so that it does not flap. */
const FORECAST_CLEARS_AT = 0.95;
const FORECAST = ' forecast';

interface Spent {
  period: Bucket;
  spends: [Spend, ...Spend[]];
}

function byPeriod(spends: Spend[], { settings }: BudgetRule, zone: string): Spent[] {
  const periods: Spent[] = [];
  for (const spend of spends) {
    const current = periods.at(-1);
    if (current && spend.at < current.period.end) current.spends.push(spend);
    else periods.push({ period: bucketAt(spend.at, settings.period, zone), spends: [spend] });
  }
  return periods;
}

function common(rule: BudgetRule, { period, spends }: Spent, zone: string): Omit<Finding, 'severity' | 'title'> {
  const spent = totalOf(spends);
  const unpriced = sumOf(spends, (spend) => spend.unpriced);
  const caveat = unpriced > 0 ? ` That leaves out ${countOf(unpriced, 'unpriced request')}.` : '';
  const share = formatPercent(spent / rule.settings.usd);
  return {
    ...STANDING,
    ...labelsOfScope(rule.scope),
    subject: period.label,
    text: `Spend in ${period.label} is ${formatMoney(spent)}, ${share} of ${formatMoney(rule.settings.usd)}.${caveat}`,

    count: sumOf(spends, ({ requests }) => requests),
    costUsd: spent,
    costOf: `the ${rule.settings.period}`,
    path: pathOfBudget(rule, period, zone),
    startedAt: lastOf(spends).lastAt,
    lastAt: lastOf(spends).lastAt,
    endsAt: period.end,
  };
}

function thresholdFinding(rule: BudgetRule, spent: Spent, zone: string): Finding[] {
  const { usd, thresholds } = rule.settings;
  const reaches = (nanoUsd: number, percent: number): boolean => nanoUsd >= Math.round(usd * 1e7 * percent);
  const total = sumOf(spent.spends, ({ cost }) => cost);
  const reached = thresholds.filter((percent) => reaches(total, percent));
  if (!isFilled(reached)) return [];
  let sum = 0;
  const crossing = spent.spends.find(({ cost }) => {
    sum += cost;
    return reaches(sum, reached[0]);
  });
  const level = lastOf(reached);
  const severity = level >= 100 ? 'critical' : level >= 80 ? 'warning' : 'info';
  const title = `${rule.name}: ${level === 100 ? 'limit' : `${level}% of the limit`} reached`;
  return [{ ...common(rule, spent, zone), level, severity, title, startedAt: (crossing ?? spent.spends[0]).lastAt }];
}

export const budget: Check<'budget'> = {
  presentOnly: ({ subject }) => subject.endsWith(FORECAST),
  async find(rule, { db, now, since, firing }) {
    const { timeZone } = await readTeam(db);
    const period = bucketAt(now, rule.settings.period, timeZone);
    const first = since && bucketAt(since, rule.settings.period, timeZone).start;
    const spends = await readSpend(db, rule, Math.min(first, lookBack(period, now)), now);
    const periods = byPeriod(spends, rule, timeZone).filter((spent) => spent.period.end > since);
    const findings = periods.flatMap((spent) => thresholdFinding(rule, spent, timeZone));

    const current = periods.find((spent) => spent.period.label === period.label);
    const { usd, forecast } = rule.settings;
    if (!forecast || !current || totalOf(current.spends) >= usd) return findings;
    const subject = period.label + FORECAST;
    const known = firing.find((alert) => alert.subject === subject);
    const { forecastUsd } = forecastOf(spends, period, now, await readHistoryStart(db));
    if (forecastUsd === null || forecastUsd <= usd * (known ? FORECAST_CLEARS_AT : 1)) return findings;
    const base = common(rule, current, timeZone);
    const text = `${base.text} The ${rule.settings.period} is estimated to end at ${formatMoney(forecastUsd)}.`;
    const title = `${rule.name}: on course to be exceeded`;
    return [
      ...findings,
      { ...base, subject, severity: 'warning', title, text, startedAt: known?.startedAt ?? base.lastAt },
    ];
  },
};
