import type { UsageRow } from '@/lib/core/answers';
import { type BillLine, type BillReport, billLine, PULLED_PROVIDERS } from '@/lib/core/billing/lines';
import { providerOf } from '@/lib/core/billing/names';
import { groupBy } from '@/lib/core/collections';
import { DAY_MS } from '@/lib/core/durations';
import { utcDay } from '@/lib/core/instants';
import type { Reader } from '@/lib/core/reader';
import type { BillingMethods } from './feature';
import { prepareExport } from './prepare';

/** What the made-up organisation spends beside its observed agents, as shares of them. */
const UNCONNECTED_LAPTOP = 0.07;
const NIGHTLY_JOB = 0.12;
const OPENAI_DISCOUNT = 0.1;
const CODE_EXECUTION_NANO_USD = 350_000_000;

function scaled(row: UsageRow, share: number): BillLine {
  const part = (amount: number): number => Math.round(amount * share);
  return billLine({
    model: row.model ?? null,
    input: part(row.inputTokens),
    cacheRead: part(row.cacheReadTokens),
    cacheWrite: part(row.cacheWriteTokens),
    cacheWrite1h: part(row.cacheWrite1hTokens),
    output: part(row.outputTokens),
    nanoUsd: part(row.costUsd * 1e9),
  });
}

/** One day's observed models, the costliest first, as each report would have them. */
function reportsOf(day: string, rows: UsageRow[], isAnthropic: boolean): [BillReport, BillLine][] {
  const weekday = new Date(day).getUTCDay();
  const reports = rows.flatMap((row, rank): [BillReport, BillLine][] => {
    const agents = 1 + (isAnthropic && rank === 0 && weekday >= 2 && weekday <= 4 ? UNCONNECTED_LAPTOP : 0);
    const { nanoUsd, ...usage } = scaled(row, agents + (isAnthropic && rank === 1 ? NIGHTLY_JOB : 0));
    const paid = Math.round((nanoUsd ?? 0) * (isAnthropic ? 1 : 1 - OPENAI_DISCOUNT));
    const claudeCode: [BillReport, BillLine][] = isAnthropic ? [['claude-code', scaled(row, agents)]] : [];
    return [['usage', billLine(usage)], ['cost', billLine({ model: usage.model, nanoUsd: paid })], ...claudeCode];
  });
  const fee = billLine({ model: 'code execution', fee: true, nanoUsd: CODE_EXECUTION_NANO_USD });
  return isAnthropic && weekday === 1 ? [...reports, ['cost', fee]] : reports;
}

/** Gives the stored history a made-up bill up to yesterday, with a gap of the usual kinds. For the demo only. */
export async function storeDemoBill(service: Pick<Reader, 'usage'> & BillingMethods, now: number): Promise<void> {
  const usage = await service.usage({ to: utcDay(now - DAY_MS), tz: 'UTC', filters: {} }, ['day', 'model']);
  for (const provider of PULLED_PROVIDERS) {
    const own = usage.rows.filter(({ model }) => providerOf(model ?? '') === provider);
    const entries = [...groupBy(own, ({ day }) => day ?? '')].flatMap(([day, rows]) =>
      reportsOf(day, rows, provider === 'anthropic').map(([report, line]) => ({ report, day, line, parts: {} })),
    );
    const exports = [...groupBy(entries, ({ report }) => report)].map(([report, rows]) => ({
      provider,
      report,
      rows,
      organisation: null,
      marks: [],
      from: rows[0].day,
      to: rows.at(-1)?.day ?? rows[0].day,
    }));
    await service.importBill(exports.map(prepareExport), { file: 'made-up.csv' });
  }
}
