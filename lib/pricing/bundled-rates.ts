// What @pydantic/genai-prices lacks, as implied by the costs that Claude Code 2.1.358 reports.
import { type TokenRates, withCacheRates } from '@/lib/core/rates';

const rates = (input: number, output: number, cacheRead: number): TokenRates =>
  withCacheRates({ input, output, cacheRead });

export const BUNDLED = {
  /** Used only while the library does not know the model. */
  models: new Map([
    ['claude-opus-5-6', rates(4, 20, 0.2)],
    ['claude-sonnet-5-6', rates(2, 10, 0.1)],
    ['claude-fable-5-2', rates(8, 40, 0.2)],
    ['claude-mythos-5-2', rates(8, 40, 0.2)],
    ['claude-mythos-5-1', rates(10, 50, 0.25)],
    ['claude-mythos-5', rates(10, 50, 1)],
  ]),
  modelLimitTokens: 1_000_000,
  /** Models that Claude Code runs with a smaller window unless asked, sending the same id either way. */
  smallerWindows: new Map([
    ['claude-sonnet-4-6', 200_000],
    ['claude-opus-4-6', 200_000],
  ]),
  fastFactors: new Map([
    ['claude-opus-5-6', 2],
    ['claude-opus-5-5', 2],
    ['claude-opus-5', 2],
    ['claude-opus-4-8', 2],
    ['claude-opus-4-7', 6],
    ['claude-opus-4-6', 6],
    ['claude-fable-5-2', 2],
    ['claude-mythos-5-2', 2],
  ]),
  regionFactors: new Map([['us', 1.1]]),
  batchFactor: 0.5,
  usdPerWebSearch: 0.01,
};

/** The Claude model behind a provider's spelling, such as `eu.anthropic.claude-opus-5-6-20261201-v1:0`. */
export function claudeModelOf(model: string): string | undefined {
  return model
    .toLowerCase()
    .replace(/(?<=\d)\.(?=\d)/g, '-')
    .match(/(?:^|[./])(claude-[a-z]+-\d(?:-\d{1,2})?)(?:[-@]\d{8})?(?:-v\d(?::\d)?)?$/)?.[1];
}

/** Whether a user's entry covers a model: by its id, by that without date or provider, or by a start followed by `*`. */
export function namesModel(entry: string, model: string): boolean {
  const spellings = [model, claudeModelOf(model) ?? model];
  return spellings.some((id) => (entry.endsWith('*') ? id.startsWith(entry.slice(0, -1)) : id === entry));
}
