// The parameters that each, on their own, narrow a list of sessions. Page, route and command take the same ones.
import { FLAGS, SIGNAL_LABELS } from '../agents/flags';
import { CAUSES } from '../cache/causes';
import { CONFUSION_LABELS } from '../tools/confusion-labels';

export const SESSION_ORDERS = ['cost', 'recent'] as const;
export type SessionOrder = (typeof SESSION_ORDERS)[number];

export interface MarkerText {
  label: string;
  /** Follows "only sessions". */
  help: string;
  /** The values and their labels. Without them it takes any name. */
  choices?: Record<string, string>;
  /** It takes other values besides the choices. */
  open?: boolean;
}

function labelsOf<Entry>(entries: Record<string, Entry>, label: (entry: Entry) => string): Record<string, string> {
  return Object.fromEntries(Object.entries(entries).map(([value, entry]) => [value, label(entry)]));
}

export const MARKERS = {
  flag: { label: 'Flagged', help: 'with this flag', choices: labelsOf(FLAGS, ({ label }) => label) },
  signal: {
    label: 'Had',
    help: 'in which this happened, such as cap-hit, permission-prompt or api-error:429',
    choices: { ...SIGNAL_LABELS, 'cap-hit': 'Cap hit' },
    open: true,
  },
  work: { label: 'Work', help: 'with subagents or teammates', choices: { delegated: 'Delegated' } },
  skill: { label: 'Skill at work', help: 'with this skill at work' },
  pr: { label: 'Pull request', help: 'that worked on this pull request, such as shop/api#12' },
  miss: {
    label: 'Cache miss',
    help: 'with a cache miss of this cause',
    choices: { any: 'Any cause', ...labelsOf(CAUSES, ({ label }) => label) },
  },
  confusion: {
    label: 'Tools',
    help: 'with confused calls: any, a signal, or FROM>TO',
    choices: { any: 'Confused calls', ...labelsOf(CONFUSION_LABELS, ({ title }) => title) },
    open: true,
  },
} satisfies Record<string, MarkerText>;
export type Marker = keyof typeof MARKERS;
export const MARKER_NAMES = Object.keys(MARKERS) as Marker[];
