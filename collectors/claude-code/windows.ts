// A transcript gives the context window in only two places. A model's id alone does not settle it.
import { MOST_TOKENS } from '@/lib/core/limits';
import { count, object, text } from '../fields';
import type { Line, Transcript } from './transcript';

export function readWindowSuffix(transcript: Transcript, line: Line, model: unknown): void {
  if (text(model).endsWith('[1m]')) transcript.describeThread(line, { windowTokens: 1_000_000 });
}

/** What `/context` printed. */
export function readContextReport(transcript: Transcript, line: Line): void {
  const windowTokens = count(object(line.record.contextUsage).raw_max_tokens, MOST_TOKENS);
  if (windowTokens) transcript.describeThread(line, { windowTokens });
}
