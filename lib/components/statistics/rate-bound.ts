// A confidence sequence for the share of sessions in which something happens, by betting against a rate.
// If the true rate is at least the threshold, the bets' wealth does not grow in expectation, so by Ville's inequality
// it ever reaches 1/risk with probability at most `risk`, however often anyone looks.

import { sumOf } from '@/lib/core/collections';
import { DAY_MS } from '@/lib/core/durations';
import { logGrowth, type Tally } from './bursts';
import { dayNumber, gapDays, lately } from './days';

/** A bet can prove rates up to 1 / (1 + stake) of the threshold. The bolder it is, the sooner it proves a silence. */
interface Bet {
  stake: number;
  /** Its part of the risk. */
  share: number;
}

const BOLD: Bet = { stake: 24, share: 0.8 };
const BETS: Bet[] = [BOLD, { stake: 1.5, share: 0.1 }, { stake: 0.3, share: 0.1 }];
/** How the risk is shared among the stretches of history that are tried. */
const RISK_SHARES = { whole: 0.5, modelChanges: 0.35, calendar: 0.15 };
const RESTART_EVERY_DAYS = 14;
const BISECTIONS = 14;
/** The pace that is assumed before any is known. */
const ONE_A_DAY: Tally[] = [{ sessions: 1, hits: 0, days: 1 }];

export interface Trial {
  at: number;
  person: string | null;
  hit: boolean;
}

/** From one day to the end, and the part of the risk that it may spend. */
interface Stretch {
  firstDay: number;
  share: number;
}

const hitsIn = (trials: Trial[]): number => sumOf(trials, ({ hit }) => Number(hit));

function logOfSum(logarithms: number[]): number {
  const most = Math.max(...logarithms);
  return most + Math.log(sumOf(logarithms, (each) => Math.exp(each - most)));
}

/** The starts do not depend on the hits, and the shares of an endless series add up to its part of the risk. */
function stretchesOf(trials: Trial[], modelChanges: number[]): Stretch[] {
  const [firstDay, lastDay] = [dayNumber(trials[0]?.at ?? 0), dayNumber(trials.at(-1)?.at ?? 0)];
  const series = (days: number[], share: number): Stretch[] =>
    days.map((start, nth) => ({ firstDay: start, share: share / ((nth + 1) * (nth + 2)) }));
  const restarts = Array.from(
    { length: Math.floor((lastDay - firstDay) / RESTART_EVERY_DAYS) },
    (_, nth) => firstDay + (nth + 1) * RESTART_EVERY_DAYS,
  );
  const changes = modelChanges.map(dayNumber).filter((day) => day > firstDay && day <= lastDay);
  return [
    { firstDay, share: RISK_SHARES.whole },
    ...series(changes, RISK_SHARES.modelChanges),
    ...series(restarts, RISK_SHARES.calendar),
  ];
}

/** Gives each person's tally from a day to the end. Ask for later days first: it goes through the trials once. */
function tallier(trials: Trial[]): (firstDay: number) => Tally[] {
  const people = new Map<string | null, Tally & { earliest: Trial }>();
  let next = trials.length - 1;
  return (firstDay) => {
    for (let trial = trials[next]; trial && dayNumber(trial.at) >= firstDay; trial = trials[--next]) {
      const { sessions = 0, hits = 0, days = 1, earliest = trial } = people.get(trial.person) ?? {};
      people.set(trial.person, {
        sessions: sessions + 1,
        hits: hits + Number(trial.hit),
        days: days + gapDays(trial, earliest),
        earliest: trial,
      });
    }
    return [...people.values()];
  };
}

/** What the bold bet wins per session, if the team works as it has lately and there is no hit. */
function winningsPerSession(recent: Trial[], threshold: number): number {
  const tallies = recent.length > 0 ? tallier(recent)(0).map((tally) => ({ ...tally, hits: 0 })) : ONE_A_DAY;
  return logGrowth(tallies, threshold, BOLD.stake) / sumOf(tallies, ({ sessions }) => sessions);
}

export interface RateFinding {
  /** `below` is with confidence. `not-below` is by the latest figures alone. */
  outcome: 'below' | 'unproven' | 'not-below';
  /** The stretch that the outcome rests on. */
  trials: Trial[];
  hits: number;
  /** If none of them is a hit, and the team works as it has. */
  sessionsNeeded: number;
  upperBound(): number;
}

export interface RateQuestion {
  threshold: number;
  risk: number;
  at: number;
  modelChanges: number[];
}

/** Trials come oldest first. */
export function testRate(trials: Trial[], { threshold, risk, at, modelChanges }: RateQuestion): RateFinding {
  // A day is bet on once it is over.
  const settled = trials.filter((trial) => dayNumber(trial.at) < dayNumber(at));
  const talliesFrom = tallier(settled);
  const stretches = stretchesOf(settled, modelChanges)
    .sort((a, b) => b.firstDay - a.firstDay)
    .map((stretch) => ({ ...stretch, tallies: talliesFrom(stretch.firstDay) }));

  /** For each stretch, the logarithm of what those bets have made of their part of the wealth. */
  const wealthsOf = (bets: Bet[], rate: number): number[] =>
    stretches.map(({ share, tallies }) =>
      logOfSum(bets.map((bet) => Math.log(share * bet.share) + logGrowth(tallies, rate, bet.stake))),
    );
  const shortfallOf = (wealths: number[]): number => -Math.log(risk) - logOfSum(wealths);

  const wealths = wealthsOf(BETS, threshold);
  const firstDay = stretches[wealths.lastIndexOf(Math.max(...wealths))]?.firstDay ?? 0;
  const stretch = trials.filter((trial) => trial.at >= firstDay * DAY_MS);
  const isBelow = (some: Trial[]): boolean => hitsIn(some) < threshold * some.length;
  // Old silence must not outvote a return to use.
  const recent = lately(trials);
  const refuted = recent.length > 0 && !isBelow(recent);
  const shown = refuted || !isBelow(stretch) ? recent : stretch;

  const missing = shortfallOf(wealthsOf([BOLD], threshold));
  return {
    outcome: refuted ? 'not-below' : shortfallOf(wealths) <= 0 && isBelow(stretch) ? 'below' : 'unproven',
    trials: shown,
    hits: hitsIn(shown),
    sessionsNeeded: Math.max(1, Math.ceil(missing / winningsPerSession(recent, threshold))),
    upperBound() {
      let [low, high] = [0, 1];
      for (let step = 0; step < BISECTIONS; step += 1) {
        const middle = (low + high) / 2;
        if (shortfallOf(wealthsOf(BETS, middle)) <= 0) high = middle;
        else low = middle;
      }
      return Math.max(high, hitsIn(shown) / Math.max(shown.length, 1));
    },
  };
}
