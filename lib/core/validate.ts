import type { ZodType } from 'zod';
import { UserError } from './errors';

export function validate<Value>(schema: ZodType<Value>, input: unknown): Value {
  const { data, error } = schema.safeParse(input);
  const [issue] = error?.issues ?? [];
  if (issue) throw new UserError(`${issue.path.join('.') || 'The input'} is not valid: ${issue.message}.`);
  return data as Value;
}
