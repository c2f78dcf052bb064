// One component in one place, reduced to what a verdict may rest on.
import type { ComponentName } from '@/lib/core/answers';
import type { Declaration } from '@/lib/core/harness/inventory';
import type { Scanned } from '../evidence/catalogue';
import type { SessionDigest } from '../evidence/session-digest';
import type { MainModelChange } from '../statistics/main-model';

/** The chance of a false `may-delete` that a whole condition may spend, over all time. */
export const RISK = 0.05;
/** Longer than any month, so that a monthly skill has had its turn. */
export const DEAD = { days: 35, sessions: 60 };

/** A session that loaded it and would have shown a use, or that may have used it. */
export interface Observation {
  session: SessionDigest;
  /** Of its last use there, or else of the session's start. */
  at: number;
  /** For a hook, to be used is to block something or to add context. */
  use: 'used' | 'unused' | 'perhaps';
}

export interface Subject extends ComponentName {
  /** Null stands for everywhere that has no component of this name of its own. */
  project: string | null;
  builtIn: boolean;
  /** A hook that is known only by its event and matcher. */
  firing: boolean;
  scanned: Scanned | null;
  declaration: Declaration | null;
  role: Scanned['role'];
  /** Why sessions cannot show its use, as a clause. */
  unobservable: string | null;
  /** Oldest first, as are the other lists. */
  observations: Observation[];
  /** Every session that loaded it, whether or not it counts. */
  loadedIn: SessionDigest[];
  /** The sessions of the projects and clients that load it. */
  around: SessionDigest[];
  /** Those of them that show that they did not load it. */
  without(): SessionDigest[];
  /** If it is no longer loaded: the last session that listed it, or else the first scan that missed it. */
  goneSince: number | null;
  editedAt: number | null;
  /** When a person last considered it, or else when it was first seen. */
  reviewedAt: number | null;
}

export interface Moment {
  at: number;
  modelChanges: MainModelChange[];
  /** A bound costs a dozen tests, and only a component's own page shows it. */
  withBounds?: boolean;
}

export const usesIn = (observations: Observation[]): Observation[] => observations.filter(({ use }) => use === 'used');

/** The observations since anything that was, or may have been, a use. */
export function silenceOf({ observations }: Subject): Observation[] {
  return observations.slice(observations.findLastIndex(({ use }) => use !== 'unused') + 1);
}

export const usedWord = ({ kind }: ComponentName): string =>
  kind === 'hook' ? 'blocked or added context' : 'was used';
