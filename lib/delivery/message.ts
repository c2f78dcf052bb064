import type { Notice } from '@/lib/core/answers';
import type { Document } from '@/lib/core/document';
import { formatMoney } from '@/lib/core/format';
import { utcMinute } from '@/lib/core/instants';

/** One notice on its way to one channel. */
export interface Message {
  /** The same on every attempt. */
  id: string;
  notice: Notice;
  createdAt: number;
  /** Where people reach the pages. */
  base: string;
}

const SEVERITY_LABELS = { info: 'Notice', warning: 'Warning', critical: 'Critical' };

export function documentOf({ notice, createdAt }: Message): Document {
  if (notice.document) return notice.document;
  const { title, text, costUsd, facts = [], path, resolved, severity, topic } = notice;
  const cost = { label: 'Cost', value: costUsd == null ? 'unknown' : formatMoney(costUsd) };
  // A message can arrive long after it was queued, so it carries its time.
  const time = utcMinute(createdAt);
  return {
    title: resolved && !/^resolved/i.test(title) ? `Resolved: ${title}` : title,
    subtitle: `${resolved ? 'Resolved' : SEVERITY_LABELS[severity]} · ${time}`,
    summary: text,
    figures: costUsd === undefined ? facts : [cost, ...facts],
    sections: [],
    link: { label: topic === 'alert' ? 'See the evidence' : 'Open Harnessmeter', path },
  };
}
