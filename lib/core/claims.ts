import { LATEST_TIME } from './limits';

/**
 * How strongly a source shows that a fact belongs where it was found. Lower wins. The numbers are stored, so they
 * never change; the gaps leave room for other channels.
 */
const EVIDENCE = {
  /** The source is known to be the original, such as a file that holds the request's own send record. */
  proven: 20,
  /** Telemetry or a hook names the session and thread as it happens, so it cannot be a copy. */
  witnessed: 30,
  /** Nothing says whether this is the original or a fork's copy. */
  unproven: 40,
  /** Reported as it happens, but without saying exactly where: the thread or the root session is a guess. */
  vague: 50,
  /** The source marks it as a copy. */
  copied: 60,
  /** Only referred to, as a tool call is by its result. */
  mentioned: 80,
  /** The source does not know at all. */
  unknown: 90,
} as const;
export type Evidence = keyof typeof EVIDENCE;

const RANK_STEP = 1e13;

/** One number that orders claims by evidence, then by which conversation started first. */
export function claimOf(evidence: Evidence, startedAt: number = LATEST_TIME): number {
  return EVIDENCE[evidence] * RANK_STEP + startedAt;
}
