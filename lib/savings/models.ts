// What the same tokens would cost one tier down. Nothing here says that the cheaper model would do the work as well.
import type { UsageRow } from '@/lib/core/answers';
import type { Fact } from '@/lib/core/facts';
import { countOf, formatMoney } from '@/lib/core/format';
import { MAIN_AGENT, UNKNOWN_AGENT } from '@/lib/core/vocabulary';
import type { PriceBook } from '@/lib/pricing/price-book';
import { dollars } from '@/lib/usage/sums';
import type { Candidate } from './candidate';

const MOST_COMPARISONS = 2;
/** The smallest models are suggested only for subagents, whose tasks are narrow. */
const TIERS: { from: RegExp; to: string; smallest?: true }[] = [
  { from: /fable|mythos/, to: 'opus' },
  { from: /opus/, to: 'sonnet' },
  { from: /sonnet/, to: 'haiku', smallest: true },
  { from: /-sol\b/, to: '-terra' },
  { from: /(?<=^gemini-[\d.]+)-pro/, to: '-flash' },
  { from: /(?<=^gpt-[\d.]+(-codex)?)$/, to: '-mini', smallest: true },
];

/** Of the row's average request, so that a long-context rate applies only where prompts are long. */
function costAt(book: PriceBook, model: string, row: UsageRow, at: number): number | null {
  const { requests, inputTokens: input, cacheReadTokens: cacheRead, cacheWriteTokens: cacheWrite } = row;
  const counts = { input, cacheRead, cacheWrite, cacheWrite1h: row.cacheWrite1hTokens, output: row.outputTokens };
  const terms = { model, at, speed: null, tier: null, region: null, webSearches: 0 };
  const { costNanoUsd } = book.cost({
    ...counts,
    ...terms,
    prompt: (input + cacheRead + cacheWrite) / requests,
  } as Fact<'requests'>);
  return costNanoUsd === null ? null : dollars(costNanoUsd);
}

/** The rows are by agent and model, costliest first. */
export function modelCandidates(book: PriceBook, rows: UsageRow[], at: number): Candidate[] {
  const candidates = rows.flatMap((row): Candidate[] => {
    const [agent, model] = [row.agent ?? UNKNOWN_AGENT, row.model ?? ''];
    const isMain = agent === MAIN_AGENT;
    const tier = TIERS.find(({ from }) => from.test(model));
    if (!tier || agent === UNKNOWN_AGENT || (tier.smallest && isMain)) return [];
    // A model that the team already uses is known to exist, and to be within its reach.
    const names = [
      model.replace(tier.from, tier.to),
      ...rows.map((other) => other.model ?? '').filter((name) => name.includes(tier.to)),
    ];
    const cheaper = names.find((name) => costAt(book, name, row, at) !== null);
    const [own, other] = [costAt(book, model, row, at), cheaper ? costAt(book, cheaper, row, at) : null];
    if (!cheaper || !own || other === null || other >= own) return [];
    const paid = Math.min(own, row.costUsd);
    return [
      {
        area: 'model',
        title: `Try ${cheaper} for ${isMain ? 'main threads' : agent}`,
        evidence: `${countOf(row.requests, 'request')} on ${model} cost ${formatMoney(paid)}. The same tokens would cost ${formatMoney((paid * other) / own)}.`,
        change: isMain
          ? 'Make it the default for routine work, and compare cost per prompt and failures.'
          : 'Set the model in the agent’s definition, and compare its results.',
        aloneUsd: paid * (1 - other / own),
        overlapUsd: null,
        page: '/agents',
        params: { agent, model },
      },
    ];
  });
  return candidates.sort((a, b) => b.aloneUsd - a.aloneUsd).slice(0, MOST_COMPARISONS);
}
