import type { ToolOutcome } from '@/lib/core/vocabulary';
import { object } from '../fields';
import type { Json } from '../format';
import { contentText } from './content';

// Older versions have no marks, only wording. It is matched at the start, since a tool's own output can say anything.
const WORDINGS: [RegExp, ToolOutcome][] = [
  [/^(Error: )?No such tool available/, 'unknownTool'],
  [/^InputValidationError/, 'invalidInput'],
  [/^(PreToolUse:\S+ hook (blocking )?error|Hook PreToolUse:\S+ denied|\S+ operation blocked by hook)/, 'blocked'],
  [/^(The user doesn't want to|Claude requested permissions|This command requires approval)/, 'denied'],
  [/^Permission (to use \S+ [\s\S]*denied|for this (action|tool use) (was|has been) denied)/, 'denied'],
  [/^(\[Request interrupted by user|Interrupted by user)/, 'interrupted'],
];
const ERROR_TAG = '<tool_use_error>';

export function outcomeOf(record: Json, result: Json): ToolOutcome {
  const details = object(record.toolUseResult);
  if (details.interrupted === true) return 'interrupted';
  // A SendMessage that fails is marked nowhere else.
  if (result.is_error !== true) return details.success === false ? 'failed' : 'ok';

  const { decision, source } = object(record.permissionDecision);
  if (record.toolCallEnded === 'target_unavailable') return 'unknownTool';
  if (record.toolInputInvalid === true) return 'invalidInput';
  if (decision === 'reject') return source === 'hook' ? 'blocked' : 'denied';

  const said = contentText(result.content).slice(0, 2000).replace(ERROR_TAG, '');
  const worded = WORDINGS.find(([wording]) => wording.test(said))?.[1];
  if (decision === 'accept') return worded === 'interrupted' ? worded : 'failed';
  return worded ?? (record.toolDenialKind ? 'denied' : 'failed');
}
