import path from 'node:path';
import type { FileFormat, Json } from '../format';
import { isRolloutLine, readLine } from './rollout/lines';
import { Rollout, type RolloutState } from './rollout/rollout';
import { CLIENT } from './threads';

const HOME = '.codex';
const FOLDERS = ['sessions', 'archived_sessions'];

const isEarliestHeader = (record: Json): boolean => 'id' in record && 'timestamp' in record && 'instructions' in record;

export const files: FileFormat = {
  client: CLIENT,
  historyFolders: FOLDERS.map((folder) => `${HOME}/${folder}`),
  defaultRoots: (env, home) => FOLDERS.map((folder) => path.resolve(env.CODEX_HOME || path.join(home, HOME), folder)),
  layoutOf: (file) => (/(^rollout-.*\.jsonl|\.jsonl\.zst)$/i.test(path.basename(file)) ? 'lines' : undefined),
  // It holds only titles.
  ignores: (file) => path.basename(file) === 'session_index.jsonl',
  recognises: (record) => isRolloutLine(record) || isEarliestHeader(record),

  open(context, state) {
    const rollout = new Rollout(context, state as RolloutState | null);
    return { read: (record) => readLine(rollout, record), state: rollout.state };
  },
};
