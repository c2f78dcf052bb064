// How much two descriptions have in common: Dice's coefficient over their distinctive words.
import { groupBy, sumOf } from '@/lib/core/collections';
import type { ScannedComponent } from '@/lib/core/harness/inventory';

/** Shorter descriptions share half their words by chance. */
const LEAST_SHARED = 3;
const FILLER = new Set(
  `a an and any are as at be by can do for from in into is it its not of on or that the their this to with you your use
  used using when whenever should user users asks ask wants needs skill agent command proactively example`.split(/\s+/),
);
const UNSPACED = /[\p{Script=Hangul}\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]+/gu;

/** Korean joins particles to its words, and Chinese and Japanese have no spaces, so those go by pairs of characters. */
function termsOf(description: string): Set<string> {
  const text = description.toLowerCase().replace(/<example>.*/, '');
  const pairs = (text.match(UNSPACED) ?? []).flatMap((run) =>
    Array.from(run.slice(1), (_, at) => run.slice(at, at + 2)),
  );
  const words = (text.replace(UNSPACED, ' ').match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !FILLER.has(word));
  return new Set([...pairs, ...words.map((word) => word.replace(/(?<=.{3})(ing|ed|es|s|e)$/, ''))]);
}

export interface Overlap {
  component: ScannedComponent;
  other: ScannedComponent;
  percent: number;
}

/** For each component, the earlier one that it is most like. An index of terms keeps unlike ones from being compared. */
export function overlapsIn(components: ScannedComponent[]): Overlap[] {
  const described = components.map(({ description }, index) =>
    [...termsOf(description ?? '')].map((term) => ({ term, index })),
  );
  const holders = groupBy(described.flat(), ({ term }) => term);
  // A phrase that many descriptions repeat tells none of them apart.
  const weightOf = (term: string): number => Math.min(1, 2 / (holders.get(term)?.length ?? 1));
  const sizes = described.map((terms) => sumOf(terms, ({ term }) => weightOf(term)));
  return components.flatMap((component, index) => {
    const [counts, weights] = [new Uint16Array(index), new Float64Array(index)];
    for (const { term } of described[index] ?? []) {
      const weight = weightOf(term);
      for (const { index: at } of holders.get(term) ?? []) {
        if (at >= index) break;
        counts[at] = (counts[at] ?? 0) + 1;
        weights[at] = (weights[at] ?? 0) + weight;
      }
    }
    let best: Overlap | undefined;
    counts.forEach((count, at) => {
      const other = components[at] as ScannedComponent;
      const percent = Math.round((200 * (weights[at] ?? 0)) / ((sizes[index] ?? 0) + (sizes[at] ?? 0)));
      const isEnough = (count >= LEAST_SHARED || percent === 100) && other.name !== component.name;
      if (isEnough && percent > (best?.percent ?? 0)) best = { component, other, percent };
    });
    return best ?? [];
  });
}
