import { MINUTE_MS, SECOND_MS } from '@/lib/core/durations';
import { instant } from '@/lib/core/instants';
import { writePrompt, writeQueued } from '../client/prompts';
import type { ToolCall } from '../client/results';
import { type Thread, wait, writeNote } from '../client/thread';
import { task } from '../phrases';
import { answer } from '../work/conversation';
import { inTurn, times } from '../work/episodes';
import { FROM_ELSEWHERE } from '../work/teammates';
import { plainCall, shell, textResult } from '../work/tools';
import { perform, runScript } from './script';

const RECEIVER = 'release-train';
const BURST_LIMIT = 30;
const QUEUE_LIMIT = 50;
const REFUSAL = `Failed to send to ${RECEIVER}: Too many messages to this session just now: ${BURST_LIMIT} were sent recently and more would be dropped by its rate limit, so this one was not sent. Batch what remains into one message, or wait a little before sending more.`;
const RECEIPT = `${RECEIVER} (another Claude session on this machine; in that session's inbox, not yet read by its Claude — a [Cross-session delivery notice] follows if that session holds it (usually a different permission mode) or refuses it)`;
const SYSTEM_PROMPT = { isMeta: true, promptSource: 'system' };

interface Accepted {
  id: string;
  at: number;
  content: string;
}

/** Sends that many in one reply. Those within the rate limit report success, whether or not the queue has room. */
function sendBurst(sender: Thread, count: number, accepted: Accepted[]): void {
  const { random } = sender.session.world;
  const send = (index: number): ToolCall => {
    const input = { to: RECEIVER, summary: task(random), message: `${index + 1}. ${task(random)}` };
    const failsQuietly = index >= BURST_LIMIT;
    const call = plainCall('SendMessage', input, () => {
      const id = random.uuid();
      const content = `<cross-session-message from="uds:/tmp/cc-socks/87.sock" from-name="dispatcher" from-mode="prompting">\n${input.message}\n</cross-session-message>`;
      const sent = { success: true, message: `“${input.summary}” → ${RECEIPT}`, msg_id: id };
      const detail = failsQuietly ? { success: false, message: REFUSAL } : sent;
      if (detail.success) accepted.push({ id, at: sender.clock, content });
      return textResult(JSON.stringify(detail), detail);
    });
    return { ...call, failsQuietly };
  };
  perform(sender, [times(count, send)]);
}

function hearOfDrops(sender: Thread, dropped: Accepted[]): void {
  const ids = dropped.map(({ id }) => id).join(', ');
  const notice = `[Cross-session delivery notice] Do not resend now: ${dropped.length} of your messages to another session were dropped at that session's inbox (recipient: uds:/tmp/cc-socks/63.sock; msg_id: ${ids}) and NOT delivered (its queue of undelivered peer messages was full). Treat them as unsent.`;
  wait(sender, 2 * SECOND_MS);
  writeQueued(sender, notice);
  writePrompt(sender, notice, { ...SYSTEM_PROMPT, rowSource: 'harness', turnOrigin: 'system' });
  answer(sender, 0, () => []);
}

/** The receiver is busy with a build all the while. Its own transcript shows no drop. */
function receive(receiver: Thread, queued: Accepted[]): void {
  const build = shell(receiver, 'npm run build:release');
  const fillQueue: ToolCall['run'] = (id) => {
    for (const { at, content } of queued) {
      writeNote(receiver, 'queue-operation', { operation: 'enqueue', timestamp: instant(at), content });
    }
    return build.run(id);
  };
  perform(receiver, inTurn({ ...build, takesMs: 6 * MINUTE_MS, run: fillQueue }));
  for (const _ of queued) {
    writeNote(receiver, 'queue-operation', { operation: 'dequeue', timestamp: instant(receiver.clock) });
  }
  const content = FROM_ELSEWHERE + queued.map((one) => one.content).join('\n');
  writePrompt(receiver, content, {
    ...SYSTEM_PROMPT,
    origin: { kind: 'peer', name: 'dispatcher' },
    turnOrigin: 'peer',
  });
  answer(receiver, 0, () => []);
}

/** Two bursts to another session: 4 messages are refused as too fast, and 6 dropped at its full queue. */
export function floodAnotherSession(sender: Thread): void {
  const { world, plan } = sender.session;
  const accepted: Accepted[] = [];
  sendBurst(sender, BURST_LIMIT + 4, accepted);
  wait(sender, MINUTE_MS);
  sendBurst(sender, QUEUE_LIMIT - BURST_LIMIT + 6, accepted);
  hearOfDrops(sender, accepted.slice(QUEUE_LIMIT));
  runScript(world, { ...plan, start: plan.start - MINUTE_MS }, (main) => receive(main, accepted.slice(0, QUEUE_LIMIT)));
}
