import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { findRepository } from '@/collectors/repositories';
import { readNote } from '@/collectors/runtime/notes';
import { readFile } from '@/collectors/runtime/read-file';
import { FactSet } from '@/lib/core/fact-set';
import { scratchFolder, writeFile } from './scratch';

export const SESSION = 'session-a';
export const NOON = '2026-12-15T12:00:00.000Z';

export const line = (type: string, more = {}) => ({
  type,
  uuid: randomUUID(),
  sessionId: SESSION,
  timestamp: NOON,
  cwd: '/home/dev/shop',
  gitBranch: 'main',
  version: '2.1.150',
  ...more,
});

/** One line of a reply. Unnamed counts are 10 in, 20 out and no cache use. */
export function reply(
  requestId: string | undefined,
  { usage = {}, message = {}, ...more }: Record<string, unknown> = {},
) {
  const counts = { input_tokens: 10, output_tokens: 20, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 };
  const body = { id: `msg_${requestId}`, model: 'claude-opus-5-6', stop_reason: 'end_turn', content: [] };
  return line('assistant', { requestId, message: { ...body, usage: { ...counts, ...usage }, ...message }, ...more });
}

export const prompt = (content: string, more = {}) => line('user', { message: { role: 'user', content }, ...more });

export const toolUse = (id: string, name: string, input = {}, more = {}) =>
  reply(`req_${id}`, { message: { content: [{ type: 'tool_use', id, name, input }] }, ...more });

export const toolResult = (id: string, block = {}, more = {}) =>
  line('user', {
    message: { content: [{ type: 'tool_result', tool_use_id: id, content: 'done', ...block }] },
    ...more,
  });

export const attachment = (content: object, more = {}) => line('attachment', { attachment: content, ...more });

export const jsonLines = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** Writes files of records into a new folder. */
export function history(files: Record<string, unknown[]>) {
  const folder = scratchFolder();
  for (const [name, records] of Object.entries(files)) writeFile(path.join(folder, name), jsonLines(records));
  return folder;
}

/** Reads a file as a worker does, from a checkpoint if one is given. */
export function read(file: string, checkpoint = null, facts = new FactSet()) {
  const pending = { path: file, sizeBytes: 0, modifiedAt: 0, checkpoint };
  const checkpoints = [...readFile(pending, { path: file, person: 'tester', facts, findRepository, readNote })];
  return { facts, checkpoint: checkpoints.at(-1), checkpoints };
}

export function factsOf(...records: unknown[]) {
  const { facts, checkpoint } = read(path.join(history({ 'a.jsonl': records }), 'a.jsonl'));
  return { ...facts.take(), skipped: checkpoint.skipped };
}
