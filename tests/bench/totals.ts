import type { Ledger } from '@/lib/demo/generate';

export function differences(found: Record<string, unknown>, expected: object): string[] {
  return Object.entries(expected)
    .filter(([measure, value]) => found[measure] !== value)
    .map(([measure, value]) => `${measure} is ${found[measure]}, not ${value}`);
}

/** A fast wrong answer is no result. */
export function checkTotals(source: string, usageJson: string, ledger: Ledger): void {
  const wrong = differences(JSON.parse(usageJson).totals, ledger.totals);
  if (wrong.length > 0) throw new Error(`"${source}" disagrees with the ledger: ${wrong.join('; ')}.`);
}
