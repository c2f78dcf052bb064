import type { Condition } from '@/lib/core/components/conditions';

/** A component's entry in `harnessmeter.yaml`. */
export interface Declared {
  reason: string;
  protected?: boolean;
  'delete-when'?: Condition | string;
}

/** A harness component. Its weight is how often it is chosen among its kind; at zero it is never chosen at random. */
export interface Component {
  name: string;
  description: string;
  weight: number;
  declared?: Declared;
}

export interface Hook {
  script: string;
  /** The script's commands. */
  body: string;
  declared?: Declared;
}

export type HookEvent = 'SessionStart' | 'PreToolUse' | 'PostToolUse' | 'Stop';
