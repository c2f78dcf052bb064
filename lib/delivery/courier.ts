import { randomUUID } from 'node:crypto';
import { type Db, inTransaction } from '@/db/client';
import type { ChannelType, Notice } from '@/lib/core/answers';
import { describeError } from '@/lib/core/errors';
import { pause } from '@/lib/core/waiting';
import type { Runtime } from '@/lib/feature/jobs';
import { hurry, storedChannel } from './channels';
import { enqueueFor, newMessageId } from './enqueue';
import type { TargetGuard } from './guard';
import { dueChannels, hold, nextWaiting, record, release } from './outbox';
import { send } from './senders/send';

/** Between two messages. Slack allows one a second, and Discord names its limit only in its replies. */
const PACE_MS: Record<ChannelType, number> = { slack: 1000, discord: 500, webhook: 0, email: 0 };

/** Sends each channel's messages in order, and the channels side by side. */
export class Courier {
  readonly #db: Db;
  readonly #holder: string;
  readonly #guard: TargetGuard;
  readonly #lanes = new Map<string, Promise<void>>();

  constructor(db: Db, holder: string, guard: TargetGuard) {
    this.#db = db;
    this.#holder = holder;
    this.#guard = guard;
  }

  /** Starts on every channel that has something due, and does not wait for them. */
  async dispatch(runtime: Runtime, wake: () => void): Promise<void> {
    for (const id of await dueChannels(this.#db, this.#holder)) {
      if (this.#lanes.has(id)) continue;
      const lane = this.#drain(id, runtime)
        .finally(() => this.#lanes.delete(id))
        // A message may have arrived just as the lane was closing.
        .then(
          (tried) => void (tried && wake()),
          (error) => runtime.log(`A delivery was interrupted, and will be tried again: ${describeError(error)}`),
        );
      this.#lanes.set(id, lane);
    }
  }

  async idle(): Promise<void> {
    await Promise.all(this.#lanes.values());
  }

  /**
   * The oldest message goes first even before its time, so that a receiver that is back gets all in order. Once one
   * has failed, only those that are due follow: a message that a receiver always rejects blocks no other.
   */
  async #drain(id: string, { signal, url: base }: Runtime): Promise<boolean> {
    const db = this.#db;
    let [position, failing, pauseMs] = [0, false, 0];
    while (!pauseMs && !signal.aborted) {
      // One transaction, since during an import each one waits its turn.
      const { channel, waiting } = await inTransaction(db, async (tx) => {
        const held = await hold(tx, id, this.#holder);
        // Another server may have made the attempt since we saw that one was due.
        if (!held || (position === 0 && !(await nextWaiting(tx, id, 0, true)))) return {};
        return { channel: held, waiting: await nextWaiting(tx, id, position, failing) };
      });
      if (!channel || !waiting || signal.aborted) break;
      const outcome = await send(channel.target, { ...waiting, base }, this.#guard, signal);
      if (outcome.failure && signal.aborted) break;
      await record(db, waiting, outcome);
      position = waiting.position;
      failing ||= outcome.failure !== undefined && !outcome.failure.outlook.final;
      pauseMs = outcome.failure?.outlook.pauseMs ?? 0;
      await pause(PACE_MS[channel.target.type], signal);
    }
    await release(db, id, this.#holder, pauseMs);
    return position > 0;
  }

  /** One attempt, at once, even on a paused channel. Returns its id in the log. */
  async test(channelId: string, { signal, url: base }: Runtime): Promise<string> {
    const { name, target } = await storedChannel(this.#db, channelId);
    const notice: Notice = {
      key: `test ${randomUUID()}`,
      topic: 'test',
      severity: 'info',
      path: '/alerts/channels',
      title: 'Test message',
      text: `The channel "${name}" works. Alerts and weekly reviews from Harnessmeter will arrive like this.`,
    };
    const waiting = { id: newMessageId(), notice, attempts: 0, createdAt: Date.now() };
    const outcome = await send(target, { ...waiting, base }, this.#guard, signal);
    await inTransaction(this.#db, async (tx) => {
      await enqueueFor(tx, notice, [{ id: waiting.id, channel: channelId }]);
      await record(tx, waiting, outcome);
    });
    if (!outcome.failure) await hurry(this.#db, channelId);
    return waiting.id;
  }
}
