// Ratios of two groups of sessions, with an asymptotic confidence sequence (a normal mixture) on their logarithm.
import type { Comparison, MetricComparison } from '@/lib/core/answers';
import { groupBy, sumOf } from '@/lib/core/collections';
import { METRICS, type Metric } from '@/lib/core/components/metrics';
import { shareOf } from '@/lib/core/format';
import type { SessionDigest } from '../evidence/session-digest';
import { dayNumber } from './days';

/** Each side needs both, or the normal approximation is not to be trusted. */
export const LEAST_PER_SIDE = { sessions: 20, personWeeks: 8 };
/** Makes the interval tightest at about fifty person-weeks. */
const MIXTURE = 0.16;
/** The epoch was a Thursday. */
const DAYS_SINCE_MONDAY = 3;

const RATIOS: Record<Metric, (session: SessionDigest) => [amount: number, per: number]> = {
  'cost-per-prompt': ({ costUsd, prompts }) => (costUsd === null ? [0, 0] : [costUsd, prompts]),
  'tool-failure-rate': ({ failedCalls, calls }) => [failedCalls, calls],
  retries: ({ retries }) => [retries, 1],
  compactions: ({ compactions }) => [compactions, 1],
};

interface Influence {
  person: string | null;
  personWeek: string;
  /** How far the session pulls the logarithm of the ratio. */
  pull: number;
}

interface Side {
  amount: number;
  value: number | null;
  influences: Influence[];
  enough: boolean;
}

function sideOf(sessions: SessionDigest[], metric: Metric, sign: 1 | -1): Side {
  const parts = sessions.map((session) => [session, ...RATIOS[metric](session)] as const).filter((part) => part[2] > 0);
  const [amount, per] = [sumOf(parts, (part) => part[1]), sumOf(parts, (part) => part[2])];
  const influences = parts.map(([{ person, startedAt }, ownAmount, ownPer]) => ({
    person,
    personWeek: `${Math.floor((dayNumber(startedAt) + DAYS_SINCE_MONDAY) / 7)} ${person}`,
    pull: sign * (ownAmount / amount - ownPer / per),
  }));
  const weeks = new Set(influences.map(({ personWeek }) => personWeek)).size;
  const enough = parts.length >= LEAST_PER_SIDE.sessions && weeks >= LEAST_PER_SIDE.personWeeks;
  return { amount, value: shareOf(amount, per), influences, enough };
}

function clustered(influences: Influence[], by: 'person' | 'personWeek'): { clusters: number; variance: number } {
  const pulls = [...groupBy(influences, (each) => each[by]).values()].map((own) => sumOf(own, ({ pull }) => pull));
  const clusters = pulls.length;
  return { clusters, variance: (sumOf(pulls, (pull) => pull ** 2) * clusters) / Math.max(clusters - 1, 1) };
}

function compareOn(metric: Metric, baseline: Side, other: Side, risk: number): MetricComparison {
  const ratio = baseline.value && other.value !== null ? other.value / baseline.value : null;
  const figures = { metric, baseline: baseline.value, other: other.value, change: ratio === null ? null : ratio - 1 };
  if (!ratio || !baseline.enough || !other.enough) return { ...figures, interval: null };

  const influences = [...baseline.influences, ...other.influences];
  const weekly = clustered(influences, 'personWeek');
  // A few events that happen to fall evenly are still a few events.
  const counting = metric === 'cost-per-prompt' ? 0 : 1 / baseline.amount + 1 / other.amount;
  const variance = Math.max(weekly.variance, clustered(influences, 'person').variance, counting);
  const spread = weekly.clusters * MIXTURE;
  const radius = Math.sqrt(variance * (1 + 1 / spread) * Math.log((spread + 1) / risk ** 2));
  return { ...figures, interval: [ratio * Math.exp(-radius) - 1, ratio * Math.exp(radius) - 1] };
}

/** `risk` is each interval's. */
export function compareSessions(baseline: SessionDigest[], other: SessionDigest[], risk: number): Comparison {
  return {
    baselineSessions: baseline.length,
    otherSessions: other.length,
    metrics: METRICS.map((metric) => compareOn(metric, sideOf(baseline, metric, -1), sideOf(other, metric, 1), risk)),
  };
}

export const isWorse = ({ interval }: MetricComparison): boolean => interval !== null && interval[0] > 0;
