import type { ConfusionSignal } from '../vocabulary';

/** In the order in which they are shown. */
export const CONFUSION_LABELS: Record<ConfusionSignal, { title: string; meaning: string; advice: string }> = {
  'unknown-tool': {
    title: 'Tool does not exist',
    meaning: 'The model called a tool that it did not have.',
    advice: 'Take the name out of instructions and skills, or give the agent that tool.',
  },
  'invalid-input': {
    title: 'Arguments do not fit',
    meaning: 'The client refused the arguments before running the tool.',
    advice: 'Simplify the schema, or put an example in the description.',
  },
  'sibling-switch': {
    title: 'Switched to a sibling',
    meaning: 'A call failed or found nothing, and the next reply aimed a tool for the same job at the same target.',
    advice: 'Say in each description when to use the other, or remove one.',
  },
  'back-and-forth': {
    title: 'Back and forth',
    meaning: 'Two tools for the same job took turns on one target. Counted from the third call.',
    advice: 'Remove one of the two.',
  },
  loop: {
    title: 'Identical calls in a loop',
    meaning:
      'The same call gave the same result in three or more replies running. Counted from the third; polling is left out.',
    advice: 'Make the tool’s answer say what to try next.',
  },
  'shell-instead': {
    title: 'Shell instead of a tool',
    meaning: 'A plain cat, grep, find or sed did the job of a dedicated tool that was loaded.',
    advice: 'Remove shell examples from instructions and skills.',
  },
};

export const UNSEEN_CONFUSION = 'A wrong call that succeeds cannot be seen, so these are lower bounds.';
