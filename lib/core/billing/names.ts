// The providers' reports and exports share these words, so the pulls and the parsers both read them here.

import { cleanName } from '../text';
import type { BillLine, BillProvider } from './lines';

type Word = string | null | undefined;

/** One spelling for `Claude Haiku 3.5`, `claude-3-5-haiku-20241022` and `claude-3-5-haiku-latest`. */
export function billedName(model: string): string {
  const name = model
    .toLowerCase()
    .replace(/\[1m\]$/, '')
    .replace(/-(\d{8}|\d{4}-\d\d-\d\d|latest)$/, '');
  if (!/^claude[ -]/.test(name)) return name;
  return name
    .replace(/[ .]/g, '-')
    .replace(/^claude-(\d+(?:-\d+)?)-([a-z]+)/, 'claude-$2-$1')
    .replace(/-0$/, '');
}

/** Bedrock's, Vertex's and gateways' ids have a prefix or an `@`, and are on somebody else's bill. */
export function providerOf(model: string): BillProvider | undefined {
  if (/^claude-[^@:]*$/.test(model)) return 'anthropic';
  return /^(gpt-(?!oss)|chatgpt-|codex-|o\d|ft:|text-embedding-3)/.test(model) ? 'openai' : undefined;
}

export const lineName = ({ model }: BillLine): string | null => model && billedName(model);

export const modelOf = (model: Word): string | null => (model ? cleanName(model) : null);

const STANDARD = new Set(['', 'standard', 'default', 'auto', 'message', 'global', 'not_available']);

function unlessStandard(word: Word): string | null {
  const lower = cleanName(word ?? '').toLowerCase();
  return STANDARD.has(lower) ? null : lower;
}

export function termsOf(given: { tier: Word; speed?: Word; region?: Word; window?: Word }): Partial<BillLine> {
  return {
    tier: unlessStandard(given.tier),
    speed: unlessStandard(given.speed),
    region: unlessStandard(given.region),
    longContext: /1m|^>/i.test(given.window ?? ''),
  };
}

/** Anthropic's cost is of a model's tokens, or else a fee that its cost type names. */
export function anthropicCharge(model: Word, costType: Word): Partial<BillLine> {
  if (!costType || /^tokens?$/i.test(costType)) return { model: modelOf(model) };
  return { model: modelOf(costType.replaceAll('_', ' ')), fee: true };
}

/** OpenAI's line items read `gpt-5, cached input`, `priority | gpt-5, output` or `web search tool calls`. */
export function openAiCharge(lineItem: Word): Partial<BillLine> {
  const [subject = '', ...kind] = (lineItem ?? '').split(',');
  const name = subject.split('|').at(-1)?.trim();
  return { model: modelOf(name), fee: Boolean(name) && kind.length === 0 && !/^\S*\d\S*$/.test(name ?? '') };
}

/** OpenAI's input count includes what was read from the cache and written to it. */
export function splitPrompt(prompt: number, cacheRead: number, cacheWrite: number): Partial<BillLine> {
  return { input: Math.max(0, prompt - cacheRead - cacheWrite), cacheRead, cacheWrite };
}
