import type { z } from 'zod';
import { by, flatten, page, query } from '../params';
import type { JsonSchemas } from './json-schemas';

/** Most reads take these, so the document holds each once. */
export const SHARED_PARAMETERS = flatten({ query, by, page });

export function parameterOf(name: string, declared: z.ZodType, schemas: JsonSchemas): object | undefined {
  const { description, ...schema } = schemas.of(declared, 'input');
  // One that takes no value is declared only to be refused.
  if (schema.not) return undefined;
  return { name, in: 'query', description, required: !declared.safeParse(undefined).success, schema };
}

export function sharedOrOwn(name: string, declared: z.ZodType, schemas: JsonSchemas): object | undefined {
  return SHARED_PARAMETERS[name] === declared
    ? { $ref: `#/components/parameters/${name}` }
    : parameterOf(name, declared, schemas);
}
