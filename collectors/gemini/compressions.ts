// A file does not mark a compression. It shows as a user message that holds the model's summary.

import { compactionOf } from '../builders';
import { list, object, text } from '../fields';
import type { Json } from '../format';
import { shortHash } from '../hash';
import { type Chat, eventAt } from './chat';

const TAG = '<state_snapshot>';
const SUMMARY = /^\s*(<scratchpad>[\s\S]*?<\/scratchpad>\s*)?(```\w*\s*)?<state_snapshot>/;
const PREAMBLE = '<session_context>';

export function readSnapshot(chat: Chat, message: Json): void {
  const { context, state } = chat;
  const { content } = message;
  const texts = (typeof content === 'string' ? [content] : list(content).map((part) => text(object(part).text))).filter(
    (part) => !part.startsWith(PREAMBLE),
  );
  if (texts.length === 0) return;
  const { reopened } = state;
  state.reopened = false;
  // A compression reopens the chat, so a summary that comes next may open with any remark.
  const summary = texts.find((part) => (reopened ? part.includes(TAG) : SUMMARY.test(part)));
  if (summary === undefined) return;

  // Other edits to the history write the same summary again, under a new id.
  const hash = shortHash(summary);
  if (hash === state.snapshot && !reopened) return;
  const event = eventAt(chat, message, 'compression', message.id);
  context.facts.add('compactions', compactionOf(event, 'files', { preTokens: state.prompt }));
  state.snapshot = hash;
}
