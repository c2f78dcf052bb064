import { instant } from '@/lib/core/instants';
import type { ToolCall } from './results';
import { type Thread, writeAttachment, writeNote } from './thread';

export function writeRoute(thread: Thread): void {
  if (thread.session.modern) writeNote(thread, 'api-request-route', { provider: 'customEndpoint', credential: 'key' });
}

/** Lines that the client repeats every few requests, and that say nothing about usage. */
export function writeBookkeeping(thread: Thread): void {
  const { world, modern, lastPrompt } = thread.session;
  if (world.random.chance(0.06)) writeAttachment(thread, { type: 'task_reminder', content: [], itemCount: 0 });
  if (thread.agentId || !world.random.chance(0.42)) return;
  writeNote(thread, 'last-prompt', { lastPrompt, leafUuid: thread.transcript.lastUuid });
  if (modern) writeNote(thread, 'atis-latch', { atis: '' });
  writeRoute(thread);
}

/** 2.1.358 announces some calls before the assistant line that makes them. */
export function writeCallStarted(thread: Thread, { name, input }: ToolCall, toolUseId: string): void {
  if (!thread.session.modern || thread.agentId || (name !== 'Edit' && name !== 'Skill')) return;
  writeNote(thread, 'call-started', { timestamp: instant(thread.clock), toolUseId, name, input });
}
