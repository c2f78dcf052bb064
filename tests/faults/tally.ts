/** One row of the fault run's table. */
export class Tally {
  name: string;
  /** How many faults really struck. */
  faults = 0;
  /** Requests and tool calls that a server said it had taken. */
  acknowledged = 0;
  checks = 0;
  failures: string[] = [];
  notes: string[] = [];

  constructor(name: string) {
    this.name = name;
  }

  check(holds: unknown, failure: string) {
    this.checks += 1;
    if (!holds) this.failures.push(failure);
  }

  /** `found` may have more fields than `expected`, but no other values. */
  same(what: string, found: unknown, expected: unknown) {
    const wrong = differences(what, found, expected);
    this.check(wrong.length === 0, wrong.slice(0, 3).join('; '));
  }
}

export function differences(what: string, found: unknown, expected: unknown): string[] {
  if (found && expected && typeof expected === 'object') {
    const lengths = Array.isArray(expected) ? differences(`${what}.length`, found.length, expected.length) : [];
    const inner = Object.entries(expected).flatMap(([key, value]) => differences(`${what}.${key}`, found[key], value));
    return [...lengths, ...inner];
  }
  // Dollars are sums of floating-point numbers in the ledger.
  const isClose = typeof found === 'number' && typeof expected === 'number' && Math.abs(found - expected) < 1e-5;
  return found === expected || isClose ? [] : [`${what} is ${JSON.stringify(found)}, not ${JSON.stringify(expected)}`];
}
