// Splits each turn's measured prompt into what it is estimated to hold.
import { sumOf } from '@/lib/core/collections';
import type { Call, Request } from '../history';
import type { Turn } from '../turns';
import { STANDING_PARTS, Standing, type StandingPart } from './standing';

/** How dense text can be. Growth beyond that came from something else, such as a prompt or an image. */
const FEWEST_CHARS_PER_TOKEN = 2;
const MOST_CHARS_PER_TOKEN = 6;

/** One tool's results in one prompt. */
export interface Carried {
  tool: string | null;
  /** Tokens that earlier prompts held too. */
  old: number;
  added: number;
  /** How many results were added. */
  results: number;
}

/** Whole tokens. What the standing parts and the results leave of the prompt is messages. */
export interface Composition {
  request: Request;
  standing: Record<StandingPart, number>;
  byTool: Map<string | null, Carried>;
  /** The end of the conversation that no earlier prompt held. */
  growth: number;
}

/** A prompt's growth is measured, and all that is not the previous reply is taken for results, if they are that long. */
function resultTokens(results: Call[], growth: number, replyTokens: number): number[] {
  const unexplained = Math.max(growth - replyTokens, 0);
  const chars = sumOf(results, ({ resultChars }) => resultChars ?? 0);
  const unsized = results.filter(({ resultChars }) => resultChars === null).length;
  const likely = unsized > 0 ? 0 : Math.min(unexplained, chars / FEWEST_CHARS_PER_TOKEN);
  const sized = Math.min(Math.max(likely, chars / MOST_CHARS_PER_TOKEN), growth);
  return results.map(({ resultChars }) =>
    Math.floor(
      resultChars === null ? Math.max(unexplained - sized, 0) / unsized : (sized * resultChars) / (chars || 1),
    ),
  );
}

/** Each composition holds until the next is asked for: `byTool` is one map, changed in place. */
export function* compositionsOf(turns: Turn[]): Generator<Composition> {
  const standingParts = new Standing();
  const byTool = new Map<string | null, Carried>();
  let before = { conversation: 0, replyTokens: 0 };

  for (const turn of turns) {
    const { request, compacted, results } = turn;
    const standing = standingParts.at(turn);
    const conversation = request.prompt - sumOf(STANDING_PARTS, (part) => standing[part]);
    const growth = Math.max(conversation - (compacted ? 0 : before.conversation), 0);

    // Which results a rewind or a trimming dropped is unknown, so all shrink alike.
    const kept = compacted ? 0 : Math.min(conversation / (before.conversation || 1), 1);
    for (const carried of byTool.values()) {
      carried.old = Math.floor((carried.old + carried.added) * kept);
      carried.added = 0;
      carried.results = 0;
      if (carried.old === 0) byTool.delete(carried.tool);
    }
    const sizes = compacted ? [] : resultTokens(results, growth, before.replyTokens);
    for (const [index, tokens] of sizes.entries()) {
      const tool = results[index]?.tool ?? null;
      const carried = byTool.get(tool) ?? { tool, old: 0, added: 0, results: 0 };
      carried.added += tokens;
      carried.results += 1;
      byTool.set(tool, carried);
    }
    yield { request, standing, byTool, growth };
    before = { conversation, replyTokens: request.output };
  }
}
