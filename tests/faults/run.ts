import type { Tally } from './tally';
import type { makeHistory } from './truth';

/** What a scenario is given. */
export interface Run {
  seed: number;
  quick: boolean;
  /** The server to make databases on. Undefined means the embedded database. */
  postgres?: string;
  history: ReturnType<typeof makeHistory>;
  tally: Tally;
}

export type Scenario = (run: Run) => Promise<void>;
