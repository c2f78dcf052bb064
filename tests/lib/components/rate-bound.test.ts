import { expect, test } from 'vitest';
import { type Trial, testRate } from '@/lib/components/statistics/rate-bound';
import { DAY_MS } from '@/lib/core/durations';
import { Random } from '@/lib/demo/random';

const [TEAMS, DAYS, BURST_DAYS] = [200, 120, 7];

/** The first person is its only user: in a burst they have twice their sessions, and all are hits. */
function soleUser(random: Random, paces: number[], rate: number): Trial[] {
  const share = (rate / (2 - rate)) * (paces.reduce((sum, pace) => sum + pace) / paces[0]);
  const trials: Trial[] = [];
  let bursting = random.chance(share);
  for (let day = 0; day < DAYS; day += 1) {
    bursting = bursting ? !random.chance(1 / BURST_DAYS) : random.chance(share / (1 - share) / BURST_DAYS);
    paces.forEach((pace, person) => {
      const hit = bursting && person === 0;
      trials.push(...Array(hit ? 2 * pace : pace).fill({ at: day * DAY_MS, person: `${person}`, hit }));
    });
  }
  return trials;
}

function isEverProven(trials: Trial[], threshold: number): boolean {
  return Array.from({ length: DAYS / 10 }, (_, nth) => (nth + 1) * 10 * DAY_MS).some((at) => {
    const sofar = trials.filter((trial) => trial.at < at);
    return testRate(sofar, { threshold, risk: 0.05, at, modelChanges: [28 * DAY_MS] }).outcome === 'below';
  });
}

test.each([
  [[2, 1, 1, 1, 1, 1, 1, 1, 1], 0.1],
  [[3, 1, 1], 0.3],
])('with %j sessions a day, one person’s week-long bursts at a rate of %f do not pass for less', (paces, rate) => {
  const teams = Array.from({ length: TEAMS }, (_, seed) => soleUser(new Random(seed + 1), paces, rate));
  expect(teams.filter((trials) => isEverProven(trials, rate)).length / TEAMS).toBeLessThanOrEqual(0.05);
  // The same days are enough to prove a silence.
  expect(isEverProven(soleUser(new Random(1), paces, 0), rate)).toBe(true);
});
