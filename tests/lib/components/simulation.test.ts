import { expect, test } from 'vitest';
import { simulate } from '../../simulation/run';
import { atThreshold, deadBelow, outgrownBelow, THRESHOLDS, UPGRADE_DAY } from '../../simulation/team';
import { median } from '../../support/median';

const TEAMS = 20;

test('judged daily for 90 days, bursty teams flag the dead and spare the rest', () => {
  const { flagged, rates } = simulate({ name: 'quick', people: [5, 8], burstDays: 3 }, TEAMS, 1);
  const daysOf = (name: string) => flagged.get(name) as number[];

  expect(rates.get(atThreshold(0.1))).toBeCloseTo(0.1, 1);
  for (const threshold of THRESHOLDS) expect(daysOf(atThreshold(threshold)).length / TEAMS).toBeLessThanOrEqual(0.05);
  for (const name of ['dead', deadBelow(0.25)]) expect(daysOf(name).length / TEAMS).toBeGreaterThanOrEqual(0.95);
  expect(median(daysOf('dead'), Math.max)).toBeLessThanOrEqual(37);
  expect(daysOf(outgrownBelow(0.25)).length).toBeGreaterThan(0);
  expect(Math.min(...daysOf(outgrownBelow(0.25)))).toBeGreaterThan(UPGRADE_DAY);
  expect(['monthly', 'protected', 'unobservable', 'hidden'].flatMap(daysOf)).toEqual([]);
});
