import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export interface Turn {
  at: string;
  model?: string;
  tool?: string;
  branch?: string;
  project?: string;
}

/** One session whose every request has a million uncached input tokens and nothing else, so it costs the input rate. */
export async function writeSession(folder: string, turns: Turn[], sessionId: string = randomUUID()): Promise<string> {
  const lines = turns.map(({ at, model = 'claude-haiku-4-5', tool = 'Read', branch = 'main', project = 'shop' }) => ({
    type: 'assistant',
    uuid: randomUUID(),
    requestId: `req_${randomUUID()}`,
    sessionId,
    timestamp: at,
    cwd: `/srv/${project}`,
    gitBranch: branch,
    version: '2.1.358',
    isSidechain: false,
    message: {
      id: `msg_${randomUUID()}`,
      role: 'assistant',
      model,
      stop_reason: 'tool_use',
      content: [{ type: 'tool_use', id: `toolu_${randomUUID()}`, name: tool, input: {} }],
      usage: { input_tokens: 1_000_000, cache_creation_input_tokens: 0, cache_read_input_tokens: 0, output_tokens: 0 },
    },
  }));
  const path = join(folder, `${randomUUID()}.jsonl`);
  await writeFile(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  return path;
}
