/** One row of the fault run's table. */
export interface Tally {
  name: string;
  /** How many faults really struck. */
  faults: number;
  /** How many comparisons were made afterwards. */
  checks: number;
  /** What was lost or went wrong. Empty for a pass. */
  failures: string[];
  note?: string;
}
