// A seeded team whose components' true rates are known.
import { Loadouts } from '@/lib/components/evidence/loadouts';
import type { SessionDigest } from '@/lib/components/evidence/session-digest';
import type { History } from '@/lib/components/evidence/store';
import { sumOf } from '@/lib/core/collections';
import type { Inventories } from '@/lib/core/harness/inventory';
import { Random } from '@/lib/demo/random';
import { declared, digest, inventory, invocation, listed, noonOf } from '../support/harnesses';

export const DAYS = 90;
export const UPGRADE_DAY = 28;
export const THRESHOLDS = [0.02, 0.05, 0.1];
/** Those of the components that nobody uses, or nobody after the upgrade. */
export const SILENT_THRESHOLDS = { dead: [0.25, ...THRESHOLDS.toReversed()], outgrown: [0.25, 0.1] };
const USE_IN_BURST = 0.9;
const USE_BEFORE_UPGRADE = 0.4;
const MOST_TIME_IN_BURSTS = 0.5;
const HOUR_MS = 3_600_000;

export interface Scenario {
  name: string;
  people: [least: number, most: number];
  /** The mean length of a burst, in calendar days. */
  burstDays: number;
  /** Only the busiest person ever uses a component. Otherwise everyone does, very unequally. */
  oneUser?: boolean;
}

export const atThreshold = (threshold: number): string => `at-${threshold}`;
export const deadBelow = (threshold: number): string => `dead-${threshold}`;
export const outgrownBelow = (threshold: number): string => `outgrown-${threshold}`;
const OUTGROWN = SILENT_THRESHOLDS.outgrown.map(outgrownBelow);
const below = (threshold: number) => ({ deleteWhen: { 'use-rate': { below: threshold } } });

const SKILLS = [
  ...THRESHOLDS.map(atThreshold),
  ...SILENT_THRESHOLDS.dead.map(deadBelow),
  ...OUTGROWN,
  'dead',
  'monthly',
  'protected',
];
const LISTING = [
  ...SKILLS.map((name) => listed('skill', name)),
  listed('instructions', 'unobservable'),
  listed('agent', 'hidden'),
];

export const INVENTORIES: Inventories = {
  history: [],
  current: [
    inventory({
      declarations: [
        ...THRESHOLDS.map((rate) => declared('skill', atThreshold(rate), below(rate))),
        ...SILENT_THRESHOLDS.dead.map((rate) => declared('skill', deadBelow(rate), below(rate))),
        ...SILENT_THRESHOLDS.outgrown.map((rate) => declared('skill', outgrownBelow(rate), below(rate))),
        declared('skill', 'protected', { ...below(0.25), protected: true }),
        declared('instructions', 'unobservable', below(0.25)),
      ],
    }),
  ],
};

function poisson(random: Random, mean: number): number {
  let count = 0;
  for (let left = random.fraction(); left > Math.exp(-mean); left *= random.fraction()) count += 1;
  return count;
}

/**
 * The share of days that each person spends in a burst. A burst adds as many sessions again, all of them uses. That
 * dilutes every component's rate, so the shares are solved together, to put each exactly at its threshold.
 */
function burstShares(random: Random, activity: number[], threshold: number, oneUser?: boolean): number[] {
  const dilution = 1 / (1 - sumOf(THRESHOLDS, (each) => each) / (1 + USE_IN_BURST));
  const wanted = (threshold * dilution * sumOf(activity, (each) => each)) / (1 + USE_IN_BURST);
  for (let evenness = 0; ; evenness += 0.01) {
    const liking = activity.map(
      (own) => evenness + (oneUser ? Number(own === Math.max(...activity)) : random.fraction() ** 4),
    );
    const total = sumOf(activity.keys(), (person) => (activity[person] ?? 0) * (liking[person] ?? 0));
    const shares = liking.map((own) => (own * wanted) / total);
    if (shares.every((share) => share <= MOST_TIME_IN_BURSTS)) return shares;
  }
}

/** A two-state chain that starts in its long-run mix. With one-day bursts, days are independent. */
function burstDaysOf(random: Random, share: number, burstDays: number): boolean[] {
  let bursting = random.chance(share);
  return Array.from({ length: DAYS }, () => {
    const leaves = burstDays === 1 ? 1 - share : 1 / burstDays;
    bursting = bursting ? !random.chance(leaves) : random.chance((leaves * share) / (1 - share));
    return bursting;
  });
}

export function simulateTeam({ people, burstDays, oneUser }: Scenario, seed: number): History {
  const random = new Random(seed);
  // Sessions a day: the middle person has 3, and one in six has over twice as many.
  const activity = Array.from({ length: random.between(...people) }, () => random.around(300, 0.7) / 100);
  const bursts = THRESHOLDS.map((threshold) => ({
    name: atThreshold(threshold),
    days: burstShares(random, activity, threshold, oneUser).map((share) => burstDaysOf(random, share, burstDays)),
  }));
  const sessions: SessionDigest[] = [];
  const releaseDay = random.between(0, 30);
  let releases = 0;
  for (let day = 0; day < DAYS; day += 1) {
    const model = day < UPGRADE_DAY ? 'old-model' : 'new-model';
    const today: SessionDigest[] = [];
    activity.forEach((mean, person) => {
      if (!random.chance(day % 7 < 5 ? 0.9 : 0.1)) return;
      const add = (names: string[]): void => {
        const at = noonOf(day) + (random.fraction() - 0.5) * 10 * HOUR_MS;
        const outgrown = day < UPGRADE_DAY && random.chance(USE_BEFORE_UPGRADE) ? OUTGROWN : [];
        const uses = [...names, ...outgrown].map((name) => invocation(name, at));
        // The agent is in daily use, by way of telemetry that hides its name.
        today.push(
          digest(at, { person: `person-${person}`, model, uses, hidden: random.chance(0.2) ? ['agent'] : [] }),
        );
      };
      const bursting = bursts.filter(({ days }) => days[person]?.[day]).map(({ name }) => name);
      for (let left = poisson(random, mean); left > 0; left -= 1)
        add(bursting.filter(() => random.chance(USE_IN_BURST)));
      for (const name of bursting) for (let left = poisson(random, mean); left > 0; left -= 1) add([name]);
    });
    // Once every 31 days, or on the next day on which anybody works.
    if (today[0] && day >= releaseDay + 31 * releases) {
      today[0].uses.push(invocation('monthly', today[0].startedAt));
      releases += 1;
    }
    sessions.push(...today.sort((a, b) => a.startedAt - b.startedAt));
  }
  return { sessions, loadouts: new Loadouts(new Map([['all', LISTING]])) };
}
