import type { ChannelRow, DeliveryReads, DeliveryRow, TeamSettings } from '@/lib/core/answers';
import { HOUR_MS } from '@/lib/core/durations';
import { UserError } from '@/lib/core/errors';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import type { Runtime } from '@/lib/feature/jobs';
import { readTeam, setTeamZone } from '@/lib/team/zone';
import type { Courier } from './courier';
import { DELIVERY_JOB } from './enqueue';
import type { TargetGuard } from './guard';
import { pruneLog, readChannels, readDeliveries } from './log';

export interface DeliveryMethods extends DeliveryReads {
  /** Null goes back to the server's own zone. */
  setTeamZone(zone: string | null): Promise<TeamSettings>;
  addChannel(input: unknown): Promise<ChannelRow | undefined>;
  changeChannel(id: string, input: unknown): Promise<ChannelRow | undefined>;
  removeChannel(id: string): Promise<void>;
  testChannel(id: string): Promise<DeliveryRow | undefined>;
  retryDelivery(id: string): Promise<void>;
}

/** Loaded at first use: most commands never send. */
function lazily<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let value: Promise<Value> | undefined;
  return () => (value ??= load());
}

export function deliveryFeature({ db, instance, mode, runtime, wake }: FeatureContext): Feature<DeliveryMethods> {
  const guard = lazily<TargetGuard>(async () => {
    const { TargetGuard, ALLOW_SETTING } = await import('./guard');
    return new TargetGuard({ mode, allow: process.env[ALLOW_SETTING] });
  });
  const courier = lazily<Courier>(async () => new (await import('./courier')).Courier(db, instance, await guard()));
  const wakeJob = (): void => wake(DELIVERY_JOB);
  const channelRow = async (id: string): Promise<ChannelRow | undefined> =>
    (await readChannels(db)).rows.find((row) => row.id === id);

  const methods: DeliveryMethods = {
    team: () => readTeam(db),
    setTeamZone: (zone) => setTeamZone(db, zone).then(() => readTeam(db)),
    channels: () => readChannels(db),
    deliveries: (only, page) => readDeliveries(db, only, page),
    addChannel: async (input) => channelRow(await (await import('./channels')).addChannel(db, await guard(), input)),
    async changeChannel(id, input) {
      await (await import('./channels')).changeChannel(db, await guard(), id, input);
      wakeJob();
      return channelRow(id);
    },
    removeChannel: async (id) => (await import('./channels')).removeChannel(db, id),
    async testChannel(channel) {
      const serving = runtime();
      if (!serving) throw new UserError('Only a running server sends. Start "harnessmeter serve".');
      const id = await (await courier()).test(channel, serving);
      wakeJob();
      return (await readDeliveries(db, { id })).rows[0];
    },
    retryDelivery: async (id) => (await import('./outbox')).retry(db, id).then(wakeJob),
  };
  const dispatch = async (serving: Runtime): Promise<void> => (await courier()).dispatch(serving, wakeJob);
  const finish = (): Promise<void> =>
    courier().then(
      (loaded) => loaded.idle(),
      () => {},
    );
  return {
    methods,
    jobs: [
      { name: DELIVERY_JOB, everyMs: 1000, run: dispatch, finish },
      { name: 'delivery log', everyMs: 6 * HOUR_MS, run: () => pruneLog(db) },
    ],
  };
}
