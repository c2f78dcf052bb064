import type { ToolOutcome } from '@/lib/core/vocabulary';
import { object, text } from '../fields';
import type { Json } from '../format';
import { contentText } from './content';

/**
 * A batch has no error flag, and a tool's own output can say anything. So unlike a transcript's wordings, these must
 * name the tool or be the client's whole sentence.
 */
function wordedOutcome(tool: string, said: string): ToolOutcome {
  const starts = (...openings: string[]): boolean => openings.some((opening) => said.startsWith(opening));
  if (starts(`<tool_use_error>Error: No such tool available: ${tool}`)) return 'unknownTool';
  if (starts(`<tool_use_error>InputValidationError: ${tool} `)) return 'invalidInput';
  if (starts(`PreToolUse:${tool} hook error: `, `Hook PreToolUse:${tool} denied`)) return 'blocked';
  if (/^Claude requested permissions to .*, but you haven't granted it yet\.$/.test(said)) return 'denied';
  if (starts("The user doesn't want to proceed with this tool use. The tool use was rejected")) return 'denied';
  if (starts(`Permission to use ${tool} `) && said.includes('has been denied')) return 'denied';
  if (starts('<tool_use_error>') && said.endsWith('</tool_use_error>')) return 'failed';
  return tool === 'SendMessage' && starts('{"success":false') ? 'failed' : 'ok';
}

/** How a call ended, as far as this event knows. */
export function hookOutcome(event: unknown, call: Json): ToolOutcome {
  if (event === 'PostToolBatch') return wordedOutcome(text(call.tool_name), contentText(call.tool_response));
  if (event === 'PostToolUseFailure') return call.is_interrupt === true ? 'interrupted' : 'failed';
  if (event !== 'PostToolUse') return 'noResult';
  const { interrupted, success } = object(call.tool_response);
  if (interrupted === true) return 'interrupted';
  return success === false ? 'failed' : 'ok';
}
