// What the page and the commands both say of retention and erasure.
import type { ErasurePreview, Retention, RetentionPreview } from '../answers';
import { countOf, formatMoney } from '../format';

const dayOf = (instant: string): string => `${instant.slice(0, 10)} (UTC)`;

export function describeRetention({ days, frozenBefore, frozenSessions, refused }: Retention): string {
  const setting = days === null ? 'Retention is off.' : `Single requests and tool calls are kept for ${days} days.`;
  if (frozenBefore === null) return `${setting} Everything is kept.`;
  const counts = `${countOf(frozenSessions, 'session')} frozen, ${countOf(refused, 'record')} refused`;
  return `${setting} History before ${dayOf(frozenBefore)} is closed: ${counts}.`;
}

export function describeExpiry(going: RetentionPreview): string {
  const events = `${countOf(going.requests, 'request')}, ${countOf(going.toolCalls, 'tool call')} and ${countOf(going.otherEvents, 'other event')}`;
  return [
    `This freezes ${countOf(going.sessions, 'session')} from before ${dayOf(going.frozenBefore)}, and removes their ${events}.`,
    'Their totals and analyses stay, but have no timeline and cannot be repriced. Nothing older can be imported again.',
    ...(going.straddling > 0
      ? [`It spares for now ${countOf(going.straddling, 'session')} that went on past that day.`]
      : []),
  ].join(' ');
}

export function describeErasure({ names, hasAccount, sessions, requests, costUsd }: ErasurePreview): string {
  const work = `${countOf(sessions, 'session')} with ${countOf(requests, 'request')} (${formatMoney(costUsd)})`;
  const account = hasAccount ? ', their account and keys' : '';
  return `This erases ${names.join(' and ')}: ${work}${account}, and their alerts, files and settings. Totals fall by as much, and their later work is refused.`;
}
