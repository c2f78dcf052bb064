import { MOST_TOKENS } from '@/lib/core/limits';
import { addSignal, compactionOf } from '../builders';
import { count, name, object } from '../fields';
import type { Json } from '../format';
import { readStopHooks } from './hook-runs';
import type { Line, Transcript } from './transcript';
import { readContextReport } from './windows';

export function addCompaction(transcript: Transcript, line: Line, metadata: Json): void {
  const compaction = compactionOf(transcript.event(line, name(line.record.uuid)), 'files', {
    trigger: metadata.trigger,
    preTokens: count(metadata.preTokens, MOST_TOKENS),
    postTokens: count(metadata.postTokens, MOST_TOKENS),
    durationMs: count(metadata.durationMs),
  });
  transcript.context.facts.add('compactions', compaction);
}

/** The code is an HTTP status or a one-word kind. An error's message can quote the prompt, so it is dropped. */
export function addApiError(transcript: Transcript, line: Line, requestId: string | null, cause: unknown): void {
  const code = typeof cause === 'number' || typeof cause === 'string' ? String(cause) : '';
  const event = transcript.event(line, requestId ?? name(line.record.uuid));
  addSignal(transcript.context, event, 'api-error', { code: /^\w{1,40}$/.test(code) ? code : null });
}

export function readSystemLine(transcript: Transcript, line: Line): void {
  const { record } = line;
  if (record.subtype === 'compact_boundary') {
    transcript.state.boundarySeen = true;
    addCompaction(transcript, line, object(record.compactMetadata));
  } else if (record.subtype === 'api_error') {
    const error = object(record.error);
    addApiError(
      transcript,
      line,
      name(error.requestId ?? error.requestID),
      error.status ?? object(error.connection).code,
    );
  } else if (record.subtype === 'stop_hook_summary') {
    readStopHooks(transcript, line);
  } else {
    readContextReport(transcript, line);
  }
}
