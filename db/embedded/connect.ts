import postgres from 'postgres';
import { describeError } from '@/lib/core/errors';
import { type Database, DRIVER_OPTIONS, wrapClient } from '../client';
import { type Engine, launchEngine } from './engine';
import { Snapshots } from './snapshots';
import { workerSocket } from './socket';
import { keepUp } from './upkeep';

/** A start is costly, and fails for as long as the disk is full. */
const RELAUNCH_EVERY_MS = 2000;

const hasStopped = ({ worker }: Engine): boolean => worker.threadId === -1;

/** PGlite is a single session, so there is exactly one connection, and it is never recycled. */
export async function connectEngine(first: Engine): Promise<Database> {
  await first.ready;
  const { folder } = first;
  let [engine, relaunchAt] = [first, 0];

  async function running(): Promise<Engine['worker']> {
    if (hasStopped(engine) && performance.now() >= relaunchAt) {
      engine = launchEngine(folder);
      await engine.ready.finally(() => {
        relaunchAt = performance.now() + RELAUNCH_EVERY_MS;
      });
    }
    await (hasStopped(engine) ? engine.stopped : engine.ready);
    return engine.worker;
  }

  // Everything is spelled out, so that the PG* variables of the user's shell change nothing.
  const client = postgres({
    ...DRIVER_OPTIONS,
    host: 'embedded',
    port: 5432,
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    channel_binding: 'disable',
    target_session_attrs: 'any',
    max: 1,
    max_lifetime: 0,
    idle_timeout: 0,
    connect_timeout: 0,
    // Not a user's error here: a sender that is told that it is at fault drops its data.
    socket: () => running().then(workerSocket, (error) => Promise.reject(new Error(describeError(error)))),
  });
  const db = wrapClient(client);
  const snapshots = new Snapshots(db, folder, connectEngine);
  return {
    db,
    kind: 'embedded',
    upkeep: () => keepUp(db, () => !snapshots.isCopying),
    snapshot: (read) => snapshots.read(read),
    // The next query starts it again.
    stopped: new Promise(() => {}),
    async close() {
      await client.end();
      // Whoever met the crash was told of it.
      if (hasStopped(engine)) return;
      engine.worker.postMessage('close');
      await engine.stopped;
    },
  };
}
