import type { Measured, Sample } from './measure';
import { median, table } from './section';

/** The samples of named steps, in the order first measured. */
export class Steps {
  readonly #samples = new Map<string, Sample[]>();

  async take(step: string, measuring: Promise<Measured>): Promise<string> {
    const { output, ...sample } = await measuring;
    this.#samples.set(step, [...(this.#samples.get(step) ?? []), sample]);
    return output;
  }

  /** The median. Not a number where it cannot be measured. */
  of(step: string, measure: keyof Sample = 'wallSeconds'): number {
    return median((this.#samples.get(step) ?? []).map((sample) => sample[measure] ?? Number.NaN));
  }

  table(baseline?: string): string {
    const rows = [...this.#samples.keys()].map((step) => [
      step,
      this.of(step).toFixed(2),
      ...(baseline ? [(this.of(step) / this.of(baseline)).toFixed(2)] : []),
      this.of(step, 'cpuSeconds').toFixed(2),
      (this.of(step, 'peakBytes') / 1e6).toFixed(0),
    ]);
    return table(['Step', 'Seconds', ...(baseline ? ['× ccusage'] : []), 'CPU seconds', 'Peak MB'], rows);
  }
}
