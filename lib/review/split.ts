// Each cause is valued at what the two weeks paid together, weighted by tokens. Valued at either week's rates alone, a
// model that was tried once and then adopted would show huge effects that cancel. docs/metrics.md has the formulas.
import type { SpendChange } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import type { TokenRates } from '@/lib/core/rates';
import { CHANGE_CAUSES, type ChangeCause } from '@/lib/core/review/change-causes';

type Kind = keyof TokenRates;
const PROMPT_KINDS: Kind[] = ['input', 'cacheRead', 'cacheWrite', 'cacheWrite1h'];
const FAMILIES: Kind[][] = [PROMPT_KINDS, ['output']];

/** One model's priced usage on one day. No token is of two kinds. */
export interface ModelDay {
  model: string;
  tokens: Record<Kind, number>;
  /** That day's standard rates. */
  rates: TokenRates | null;
  nanoUsd: number;
}

type Weeks = [before: ModelDay[], after: ModelDay[]];

const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);
const tokensIn = (days: ModelDay[], kinds: Kind[]): number =>
  sumOf(days, (day) => sumOf(kinds, (kind) => day.tokens[kind]));

/** A day's real cost, which includes fast mode, long prompts and fees, is shared out as its standard cost is. */
function costOf(day: ModelDay, kinds: Kind[]): number {
  const standard = (some: Kind[]): number => sumOf(some, (kind) => day.tokens[kind] * (day.rates?.[kind] ?? 1));
  return day.nanoUsd * ratio(standard(kinds), standard(FAMILIES.flat()));
}

function pooledRate(weeks: Weeks, kinds: Kind[]): number {
  return ratio(
    sumOf(weeks.flat(), (day) => costOf(day, kinds)),
    tokensIn(weeks.flat(), kinds),
  );
}

function quantityEffect(weeks: Weeks): number {
  return sumOf(FAMILIES, (kinds) => (tokensIn(weeks[1], kinds) - tokensIn(weeks[0], kinds)) * pooledRate(weeks, kinds));
}

/** For one model. The harmonic mean is the weight that leaves no remainder beside pooled rates. */
function cacheEffect(weeks: Weeks): number {
  const [was, is] = [tokensIn(weeks[0], PROMPT_KINDS), tokensIn(weeks[1], PROMPT_KINDS)];
  const shift = (kind: Kind): number => ratio(tokensIn(weeks[1], [kind]), is) - ratio(tokensIn(weeks[0], [kind]), was);
  return ratio(2 * was * is, was + is) * sumOf(PROMPT_KINDS, (kind) => shift(kind) * pooledRate(weeks, [kind]));
}

export function splitChange(before: ModelDay[], after: ModelDay[]): SpendChange {
  const models = [...new Set([...before, ...after].map(({ model }) => model))].map((name): Weeks => {
    const isOfModel = ({ model }: ModelDay): boolean => model === name;
    return [before.filter(isOfModel), after.filter(isOfModel)];
  });
  const nanoUsd = sumOf(after, (day) => day.nanoUsd) - sumOf(before, (day) => day.nanoUsd);
  const volume = Math.round(quantityEffect([before, after]));
  const modelMix = Math.round(sumOf(models, quantityEffect)) - volume;
  const cache = Math.round(sumOf(models, cacheEffect));
  // What the counts of tokens do not explain is a change in what a token cost.
  const parts: Record<ChangeCause, number> = { volume, modelMix, cache, price: nanoUsd - volume - modelMix - cache };
  const amount = (nano: number): Pick<SpendChange, 'usd' | 'nanoUsd'> => ({ usd: nano / 1e9 || 0, nanoUsd: nano || 0 });
  return { ...amount(nanoUsd), parts: CHANGE_CAUSES.map((cause) => ({ cause, ...amount(parts[cause]) })) };
}
