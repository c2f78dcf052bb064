import type { Fact } from '@/lib/core/facts';
import { mcpServerOf } from '@/lib/core/tools/mcp-names';
import { purposeOf, wordsOf } from '@/lib/core/tools/purposes';

export interface DescribedTool {
  tool: string;
  description: string;
}

const MOST_TOOLS = 500;
/** A description says what the tool is for at its start. */
const OPENING_CHARS = 300;
const LEAST_WORDS = 3;
const LEAST_SIMILARITY = 0.6;
const COMMON = new Set(
  wordsOf(
    'a an and any are as at be by can for from given in into is it its of on or that the this to tool use used when with you your',
  ),
);

/** The pairs whose descriptions share most of their words. The descriptions themselves are not kept. */
export function overlapsAmong(offered: DescribedTool[]): Fact<'toolOverlaps'>[] {
  const overlaps: Fact<'toolOverlaps'>[] = [];
  if (!offered.some(({ tool }) => mcpServerOf(tool))) return overlaps;
  const tools = offered.slice(0, MOST_TOOLS).flatMap(({ tool, description }) => {
    const words = new Set(wordsOf(description.slice(0, OPENING_CHARS)).filter((word) => !COMMON.has(word)));
    const purpose = purposeOf(tool);
    return purpose && words.size >= LEAST_WORDS ? [{ tool, words, purpose }] : [];
  });
  for (const a of tools) {
    for (const b of tools) {
      // "Create an issue in the tracker" and "Delete an issue in the tracker" differ in the one word that matters.
      const opposed = a.purpose.verb && b.purpose.verb && a.purpose.verb !== b.purpose.verb;
      if (a.tool >= b.tool || opposed || !(a.purpose.server || b.purpose.server)) continue;
      const shared = [...a.words].filter((word) => b.words.has(word)).length;
      const similarity = shared / (a.words.size + b.words.size - shared);
      if (similarity >= LEAST_SIMILARITY) overlaps.push({ tool: a.tool, other: b.tool, similarity });
    }
  }
  return overlaps;
}
