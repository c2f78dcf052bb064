// Rules about a state of the whole store, rather than about one session.
import type { Db } from '@/db/client';
import type { AlertKind } from '@/lib/core/alerts/kinds';
import type { AlertRule } from '@/lib/core/answers';
import { LATEST_TIME } from '@/lib/core/limits';
import type { Reader } from '@/lib/core/reader';
import { type Finding, NO_LABELS, type StoredAlert } from '../finding';

export interface CheckContext {
  db: Db;
  reader: Reader;
  now: number;
  /** Only findings that end after this are wanted: now, a period's start, or 0 for all history. */
  since: number;
  /** The rule's alerts that fire. */
  firing: StoredAlert[];
}

export interface Check<Kind extends AlertKind> {
  /** Whether the facts cannot tell that this alert's state held in the past. */
  presentOnly?(alert: StoredAlert): boolean;
  find(rule: AlertRule<Kind>, context: CheckContext): Promise<Finding[]>;
}

/** What a finding has unless it says otherwise. It fires until a check no longer finds it. */
export const STANDING = {
  ...NO_LABELS,
  anchors: [],
  level: 0,
  count: 1,
  costUsd: null,
  costOf: null,
  endsAt: LATEST_TIME,
} satisfies Partial<Finding>;
