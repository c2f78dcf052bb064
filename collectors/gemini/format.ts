import path from 'node:path';
import type { FileFormat } from '../format';
import { withSlashes } from '../projects';
import { type ChatState, openChat } from './chat';
import { readRecord } from './records';
import { CLIENT } from './sessions';

const HISTORY = '.gemini/tmp';
/** A session's file, which is known by its date even when copied elsewhere, or a subagent's below its parent's id. */
const CHAT_FILE =
  /(?:(?:^|\/)session-\d{4}-\d\d-\d\dT[^/]*|\/chats\/(?:session-[^/]+|[0-9a-f-]{36}\/[^/]+))\.json(l?)$/;

export const files: FileFormat = {
  client: CLIENT,
  historyFolders: [HISTORY],

  // The variable stands in for the user's home, not for `.gemini`.
  defaultRoots: (env, home) => [path.resolve(env.GEMINI_CLI_HOME || home, HISTORY)],

  layoutOf(file) {
    const match = withSlashes(file).match(CHAT_FILE);
    if (!match) return undefined;
    return match[1] ? 'lines' : 'document';
  },

  // Its debug log.
  ignores: (file) => /\/tmp\/[^/]+\/logs\/session-[^/]+\.jsonl$/.test(withSlashes(file)),

  recognises: ({ sessionId, projectHash }) => typeof sessionId === 'string' && typeof projectHash === 'string',

  open(context, state) {
    const chat = openChat(context, state as ChatState | null);
    return { read: (record) => readRecord(chat, record), state: chat.state };
  },
};
