import { z } from 'zod';
import { UserError } from '../errors';
import { type CheckLimits, LIMIT_NAMES, LIMITS, type LimitName, RULE_NAMES } from './rules';

export const ruleSchema = z.enum(RULE_NAMES);

export const limitsSchema = z.strictObject(
  Object.fromEntries(
    LIMIT_NAMES.map((name) => {
      const { least, most, about, usual } = LIMITS[name];
      return [name, z.number().min(least).max(most).optional().describe(`${about}. The default is ${usual}.`)];
    }),
  ) as Record<LimitName, z.ZodOptional<z.ZodNumber>>,
);

/** The limits that are given, as text from a URL or a command line. */
export function parseLimits(given: (name: LimitName) => string | null | undefined): Partial<CheckLimits> {
  const entries = LIMIT_NAMES.flatMap((name) => {
    const written = given(name)?.trim();
    if (!written) return [];
    const { least, most, usual } = LIMITS[name];
    const value = Number(written.match(/^(\d*\.?\d+)%?$/)?.[1]);
    if (value >= least && value <= most) return [[name, value]];
    throw new UserError(`${name} must be a number from ${least} to ${most}, such as ${usual}.`);
  });
  return Object.fromEntries(entries);
}
