import { createHash } from 'node:crypto';
import type { Text } from '../text';
import { timestamp } from '../time';
import { type Thread, writeAttachment } from './thread';

const READING_TOOLS = ['Bash', 'Glob', 'Grep', 'Read'];
const ALL_TOOLS = [...READING_TOOLS, 'Agent', 'Edit', 'SendMessage', 'Skill', 'ToolSearch', 'WebFetch', 'Write'];

export function toolDefinition(text: Text, name: string): object {
  const input = { description: text.bulkOf(`input ${name}`, 600), type: 'string' };
  return {
    name,
    description: text.bulkOf(`tool ${name}`, name.startsWith('mcp__') ? 400 : 2400),
    input_schema: { type: 'object', properties: { input } },
  };
}

/** Writes the system prompt and tools that the thread's next requests will name by hash. */
export function writeShape(thread: Thread, withSnapshot: boolean): void {
  const { session, agent, type } = thread;
  const { text } = session.world;
  const names = [...(type?.readOnly ? READING_TOOLS : ALL_TOOLS), ...thread.fetchedTools];
  const tools = names.map((name) => toolDefinition(text, name));
  const prompt = text.bulkOf(`system ${agent}`, type ? 2500 : 7000);
  thread.shapeHash = createHash('sha256')
    .update([agent, ...names].join())
    .digest('hex');

  if (withSnapshot) writeAttachment(thread, { type: 'prompt_snapshot', systemPrompt: [prompt], reminderFold: false });
  thread.transcript.note({
    type: 'api-request-shape',
    sessionId: session.id,
    agentId: thread.agentId,
    shapeHash: thread.shapeHash,
    timestamp: timestamp(thread.clock),
    version: session.plan.version,
    shape: { system: [{ type: 'text', text: prompt }], tools },
  });
  if (withSnapshot) writeAttachment(thread, { type: 'prompt_snapshot', systemPrompt: [prompt], tools });
}
