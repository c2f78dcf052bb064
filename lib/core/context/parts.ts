/** What a prompt is made of, in the order in which it is sent. */
export const CONTEXT_PARTS = [
  'tools',
  'system',
  'unitemised',
  'instructions',
  'skills',
  'messages',
  'results',
] as const;
export type ContextPart = (typeof CONTEXT_PARTS)[number];

export const PART_LABELS: Record<ContextPart, string> = {
  tools: 'Tool schemas',
  system: 'System prompt',
  unitemised: 'Start-up, not itemised',
  instructions: 'Instructions',
  skills: 'Skill and agent listings',
  messages: 'Messages',
  results: 'Tool results',
};

export function perPart<Value>(make: (part: ContextPart) => Value): Record<ContextPart, Value> {
  const values = {} as Record<ContextPart, Value>;
  for (const part of CONTEXT_PARTS) values[part] = make(part);
  return values;
}
