import path from 'node:path';
import type { FileFormat } from '../format';
import { agentOfMetaFile, readAgentMeta } from './agents';
import { readLine } from './lines';
import { CLIENT, Transcript, type TranscriptState } from './transcript';

/** Workflow journals and the prompt history are JSON lines too, but hold no usage. */
const NOT_TRANSCRIPTS = ['journal.jsonl', 'history.jsonl'];
const SESSIONLESS_TYPES: unknown[] = ['summary', 'file-history-snapshot', 'fork-context-ref'];

export const files: FileFormat = {
  client: CLIENT,
  historyFolders: ['.claude/projects', '.config/claude/projects'],

  defaultRoots(env, home) {
    if (env.CLAUDE_CONFIG_DIR) return [path.resolve(env.CLAUDE_CONFIG_DIR, 'projects')];
    // Some 1.0 releases wrote to the second.
    return this.historyFolders.map((folder) => path.join(home, folder));
  },

  layoutOf(file) {
    if (agentOfMetaFile(file)) return 'document';
    const base = path.basename(file).toLowerCase();
    return /\.jsonl(\.record)?$/.test(base) && !NOT_TRANSCRIPTS.includes(base) ? 'lines' : undefined;
  },

  recognises: ({ type, sessionId, agentType }) =>
    typeof type === 'string'
      ? typeof sessionId === 'string' || SESSIONLESS_TYPES.includes(type)
      : typeof agentType === 'string',

  open(context, state) {
    const transcript = new Transcript(context, state as TranscriptState | null);
    const agent = agentOfMetaFile(context.path);
    return {
      read: (record) => (agent ? readAgentMeta(transcript, agent, record) : readLine(transcript, record)),
      state: transcript.state,
    };
  },
};
