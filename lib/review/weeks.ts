import type { Status } from '@/lib/core/answers';
import { addDays, type Bucket, bucketAt, bucketNamed, dayAt, type Period } from '@/lib/core/calendar';

/** An ISO week in some zone, as instants and as days. */
export type Week = Bucket & Period;

export function weekAt(at: number, zone: string): Week {
  const bucket = bucketAt(at, 'week', zone);
  const from = dayAt(bucket.start, zone);
  return { ...bucket, from, to: addDays(from, 6) };
}

export const weekBefore = ({ start }: Week, zone: string): Week => weekAt(start - 1, zone);

export const weekNamed = (label: string, zone: string): Week => weekAt(bucketNamed(label, 'week', zone).start, zone);

/** The last whole week or, if the history does not reach it, the nearest week that has usage. */
export function defaultWeek({ firstAt, lastAt }: Pick<Status, 'firstAt' | 'lastAt'>, zone: string, now: number): Week {
  const last = weekAt(now, zone).start - 1;
  return weekAt(firstAt && lastAt ? Math.max(Date.parse(firstAt), Math.min(last, Date.parse(lastAt))) : last, zone);
}
