import type { ZodType } from 'zod';
import { UserError } from './errors';
import { cleanName, printable } from './text';

/** Otherwise every fault is collected, and a million bad records take gigabytes. */
export const FIRST_FAULT = { abortEarly: true, reportInput: false };
const MOST_MESSAGE_CHARS = 1000;

export function validate<Value>(schema: ZodType<Value>, input: unknown): Value {
  const { data, error } = schema.safeParse(input, FIRST_FAULT);
  const [issue] = error?.issues ?? [];
  if (!issue) return data as Value;
  // Both can quote the sender's keys, which may be of any length.
  throw new UserError(
    `${cleanName(issue.path.join('.')) || 'The input'} is not valid: ${printable(issue.message.slice(0, MOST_MESSAGE_CHARS))}.`,
  );
}
