import { identifier, isObject, name, object, text } from '../fields';
import type { Json } from '../format';
import { outcomeOf } from './outcomes';
import { requestedBy } from './tool-names';

function stripToolCall({ tool_name, tool_input, tool_response, mcp_context, outcome }: Json): Json {
  const requested = requestedBy(tool_name, tool_input);
  const { error, llmContent } = object(tool_response);
  const { type, message } = object(error);
  return {
    tool_name: identifier(tool_name),
    tool_input: requested ? { [requested.argument]: requested.name } : {},
    mcp_context: { server_name: name(object(mcp_context).server_name) },
    outcome: isObject(tool_response)
      ? outcomeOf(tool_name, { failed: Boolean(error), errorType: type, error: message, output: llmContent })
      : name(outcome),
  };
}

/** A tool's response is reduced to its outcome. Stripping again changes nothing. */
export function strip(payload: Json): Json {
  return {
    hook_event_name: name(payload.hook_event_name),
    session_id: name(payload.session_id),
    timestamp: name(payload.timestamp),
    cwd: text(payload.cwd),
    ...(payload.hook_event_name === 'AfterTool' ? stripToolCall(payload) : {}),
  };
}
