export const TIME_UNITS = ['hour', 'day', 'week', 'month'] as const;
export const ATTRIBUTES = [
  'client',
  'model',
  'agent',
  'project',
  'branch',
  'person',
  'team',
  'session',
  'purpose',
] as const;
export const DIMENSIONS = [...TIME_UNITS, ...ATTRIBUTES] as const;

/** Stands for the names that the limit on per-person figures keeps from the asker. */
export const HIDDEN = '(hidden)';
/** The fewest among whom one person is hidden. Each of two could take their own figures from the sum. */
export const LEAST_PEOPLE = 3;
/** One value of any of these is mostly one person's work. */
export const PERSONAL = ['person', 'session', 'branch'] as const;
