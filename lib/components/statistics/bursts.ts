// What a bet against a rate wins, if whoever needs the thing may need it only in bursts.
// Each person goes in and out of bursts by themselves, for some share of their days. Nobody knows those shares, so the
// bet is paid for the ones that would add up to the rate with the fewest bursts. Mostly that makes the busiest person
// the only user, and then the others' silence shows nothing.

import { sumOf } from '@/lib/core/collections';

/** The worst that is allowed for: a mean of this many days, with `pace` times the usual sessions, all of them hits. */
const BURST = { days: 7, pace: 2 };
const BISECTIONS = 20;

/** One person's part of a stretch of history. */
export interface Tally {
  sessions: number;
  hits: number;
  days: number;
}

/**
 * The logarithm of what a bet's wealth is multiplied by. `stake` is the loss for a burst of average size.
 * If the rate is at least the threshold, the wealth does not grow in expectation.
 */
export function logGrowth(tallies: Tally[], threshold: number, stake: number): number {
  const people = tallies.map(({ sessions, hits, days }) => {
    const usual = sessions - hits * (1 - 1 / BURST.pace);
    return { usual, days, burstHits: (BURST.pace * BURST.days * usual) / days };
  });
  const allUsual = sumOf(people, ({ usual }) => usual);
  if (allUsual === 0) return 0;
  const lossPerHit = (stake * allUsual) / sumOf(people, ({ usual, burstHits }) => usual * burstHits);
  // Sessions come by chance, so a burst may bring none.
  const expectedLossPerHit = -Math.expm1(-lossPerHit);
  const bursts = people.map(({ usual, days, burstHits }) => {
    const loss = expectedLossPerHit * burstHits;
    return { usual, days, loss, root: Math.sqrt(1 + loss) };
  });

  // Winnings are convex in each share, so they are least where their slopes are level.
  const shareOf = ({ loss, root }: (typeof bursts)[number], level: number): number =>
    Math.min(1, Math.max(0, (root * (root - level)) / loss));
  const wanted = (allUsual * threshold) / (BURST.pace - threshold * (BURST.pace - 1));
  let [low, high] = [0, bursts.reduce((most, { root }) => Math.max(most, root), 0)];
  for (let step = 0; step < BISECTIONS; step += 1) {
    const middle = (low + high) / 2;
    if (sumOf(bursts, (each) => each.usual * shareOf(each, middle)) > wanted) low = middle;
    else high = middle;
  }
  const won = sumOf(bursts, (each) => {
    const share = shareOf(each, high);
    return ((each.days / BURST.days) * each.loss * share) / (1 + each.loss * (1 - share));
  });
  return won - lossPerHit * sumOf(tallies, ({ hits }) => hits);
}
