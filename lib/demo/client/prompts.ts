import { instant } from '@/lib/core/instants';
import { HAIKU } from '../cast/models';
import type { Skill } from '../cast/skills';
import { noTotals } from '../ledger';
import { task } from '../phrases';
import { stepsOf } from '../repos/documents';
import { writeBlob } from './attempts';
import { charge } from './billing';
import { compact } from './compaction';
import { tokensIn } from './context';
import { type Thread, writeNote, writeSystem, writeUser } from './thread';

export function writeQueued(thread: Thread, content: string): void {
  const at = instant(thread.clock);
  writeNote(thread, 'queue-operation', { operation: 'enqueue', timestamp: at, content });
  writeNote(thread, 'queue-operation', { operation: 'dequeue', timestamp: at });
}

/** The title comes from a side request that only the client's own total counts. */
function writeTitle(thread: Thread): void {
  const { random } = thread.session.world;
  charge(thread.session, HAIKU, { ...noTotals(), inputTokens: random.around(450, 0.3), outputTokens: 14 }, false);
  writeNote(thread, 'ai-title', { aiTitle: task(random).replace(/^./, (initial) => initial.toUpperCase()) });
}

/** Starts a turn of the main thread, with what a person typed unless `content` is given. */
export function writePrompt(thread: Thread, content?: string, marks?: object): void {
  const { session } = thread;
  const { modern, headless, world } = session;
  const chars = world.random.around(160, 1.1);
  const prompt = content ?? world.text.take('prose', chars);
  session.promptId = world.random.uuid();
  session.prompts++;
  session.lastPrompt = prompt.split('\n', 1)[0];
  thread.skill = undefined;
  thread.context.tokens += tokensIn(chars);

  if (headless) writeQueued(thread, prompt);
  const source = marks ?? { promptSource: headless ? 'sdk' : 'typed', turnOrigin: headless ? 'sdk' : 'human' };
  const messageId = writeUser(thread, prompt, { permissionMode: 'default', ...(modern && source) });
  writeBlob(thread, 'user', prompt);
  const snapshot = { messageId, trackedFileBackups: {}, timestamp: instant(thread.clock) };
  if (!headless)
    thread.transcript.note({ type: 'file-history-snapshot', messageId, snapshot, isSnapshotUpdate: false });
  if (modern && !headless && session.prompts === 1) writeTitle(thread);
}

/** A skill's body, which follows the Skill tool's result or the slash command. */
export function loadSkill(thread: Thread, skill: Skill, sourceToolUseID?: string): void {
  const { name } = skill;
  const text = `Base directory for this skill: ${thread.session.cwd}/.claude/skills/${name}\n\n${stepsOf(skill)}`;
  writeUser(thread, [{ type: 'text', text }], { isMeta: true, sourceToolUseID });
  thread.context.tokens += tokensIn(text.length);
  thread.skill = name;
}

export function writeSlashSkill(thread: Thread, skill: Skill): void {
  const { name } = skill;
  writePrompt(thread, `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>`);
  loadSkill(thread, skill);
}

/** A command that the client answers itself. */
export function writeLocalCommand(thread: Thread, command: string, output: string, fields?: object): void {
  const { session } = thread;
  session.promptId = session.world.random.uuid();
  writeUser(
    thread,
    `<command-name>/${command}</command-name>\n<command-message>${command}</command-message>\n<command-args></command-args>`,
  );
  writeSystem(thread, 'local_command', {
    content: `<local-command-stdout>${output}</local-command-stdout>`,
    level: 'info',
    isMeta: false,
    ...(session.modern && { ...fields, commandRun: { command, args: '' } }),
  });
}

export function compactByHand(thread: Thread): void {
  compact(thread, 'manual');
  writeLocalCommand(thread, 'compact', 'Compacted');
}

export function showContext(thread: Thread): void {
  const { id, window } = thread.model;
  const { tokens, baseTokens } = thread.context;
  const percentage = Math.round((100 * tokens) / window);
  const limit = window < 1e6 ? `${window / 1e3}k` : `${window / 1e6}m`;
  const output = `## Context Usage\n\n**Model:** ${id}  \n**Tokens:** ${(tokens / 1e3).toFixed(1)}k / ${limit} (${percentage}%)\n`;
  const categories = [
    { id: 'system_tools', name: 'System tools', tokens: baseTokens, kind: 'used' },
    { id: 'messages', name: 'Messages', tokens: tokens - baseTokens, kind: 'used' },
    { id: 'free_space', name: 'Free space', tokens: window - tokens, kind: 'free' },
  ];
  const contextUsage = { model: id, total_tokens: tokens, raw_max_tokens: window, percentage, categories };
  writeLocalCommand(thread, 'context', output, { contextUsage });
}
