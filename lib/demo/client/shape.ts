import { createHash } from 'node:crypto';
import { instant } from '@/lib/core/instants';
import { type Thread, writeAttachment } from './thread';

/** Each built-in tool's opening sentence, and the size of its description. */
const BUILT_IN_TOOLS: Record<string, [string, number]> = {
  Agent: ['Launch a new agent to handle a complex task on its own.', 4700],
  Bash: ['Executes a bash command and returns its output.', 3400],
  Edit: ['Performs exact string replacement in a file.', 400],
  Glob: ['Fast file pattern matching, sorted by modification time.', 200],
  Grep: ['Content search built on ripgrep.', 2700],
  Read: ['Reads a file from the local filesystem.', 1400],
  SendMessage: ['Send a message to another agent.', 2400],
  Skill: ['Invoke a skill by its name.', 1200],
  ToolSearch: ['Fetches full schema definitions for deferred tools.', 800],
  WebFetch: ['Fetches a URL and answers a prompt about the page.', 900],
  Write: ['Writes a file, overwriting one that exists.', 200],
};

export function toolDefinition({ session }: Thread, name: string): object {
  const { text } = session.world;
  const mcp = session.plan.project.mcpTools.find((tool) => tool.name === name);
  const [opening, chars] = BUILT_IN_TOOLS[name] ?? ['', 0];
  const parameter = { description: text.of(`input ${name}`, 600), type: 'string' };
  return {
    name,
    description: mcp?.description ?? `${opening}\n\n${text.of(`tool ${name}`, chars)}`,
    input_schema: { type: 'object', properties: { [mcp?.takes ?? 'input']: parameter } },
  };
}

/** Writes the system prompt and tools that the thread's next requests will name by hash. */
export function writeShape(thread: Thread, first: boolean): void {
  const { session, agent, type, fetchedTools } = thread;
  const { version, systemEdits, world } = session;
  const tools = [
    ...thread.tools.map((name) => toolDefinition(thread, name)),
    // A fetched tool is outside the cached prefix, so it changes the shape and yet breaks nothing.
    ...fetchedTools.map((name) => ({ ...toolDefinition(thread, name), defer_loading: true })),
  ];
  const appended = '\nKeep answers short.'.repeat(systemEdits);
  const prompt = `${world.text.of(`system ${type?.name} ${version}`, type ? 2500 : 7000)}${appended}`;
  thread.shapeHash = createHash('sha256')
    .update([agent, version, systemEdits, ...thread.tools, ...fetchedTools].join())
    .digest('hex');

  // The snapshots only repeat the shape.
  const withSnapshot = first && !world.text.brief;
  if (withSnapshot) writeAttachment(thread, { type: 'prompt_snapshot', systemPrompt: [prompt], reminderFold: false });
  thread.transcript.note({
    type: 'api-request-shape',
    sessionId: session.id,
    agentId: thread.agentId,
    shapeHash: thread.shapeHash,
    timestamp: instant(thread.clock),
    version,
    shape: { system: [{ type: 'text', text: prompt }], tools },
  });
  if (withSnapshot) writeAttachment(thread, { type: 'prompt_snapshot', systemPrompt: [prompt], tools });
}
