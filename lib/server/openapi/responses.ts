import { z } from 'zod';
import * as answers from '@/lib/core/answers/schemas';
import type { Declaration } from '../routes/route';
import type { JsonSchemas } from './json-schemas';

export const JSON_TYPE = 'application/json';

/** The errors that routes share, by the names under which the document holds them. */
export const ERRORS = {
  BadInput: [400, 'A parameter or the body is not valid. The error says which, and why.'],
  NotSignedIn: [401, 'The token, key or login is missing or wrong.'],
  Forbidden: [
    403,
    'The caller lacks the right, the limit on per-person figures forbids it, or it came from another site.',
  ],
  TooLarge: [413, 'The body is past a limit. Send it in smaller parts.'],
  WrongEncoding: [415, 'The body is in a form that is not taken. It may be plain or gzipped.'],
  Throttled: [429, 'Too much is arriving. Send the same again after `Retry-After` seconds.'],
  Unavailable: [
    503,
    'The server is starting, or the database failed. Send the same again after `Retry-After` seconds.',
  ],
} as const;
export type ErrorName = keyof typeof ERRORS;

const RETRY_AFTER = { 'Retry-After': { description: 'Seconds to wait.', schema: { type: 'integer' } } };

export const errorResponse = (status: number, description: string): object => ({
  description,
  ...((status === 429 || status === 503) && { headers: RETRY_AFTER }),
  content: { [JSON_TYPE]: { schema: { $ref: '#/components/schemas/Error' } } },
});

const TEXT = { schema: { type: 'string' } };
/** What `format` can ask for, of an answer that has the field. */
const FORMATS = [
  { format: 'csv', field: 'rows' },
  { format: 'markdown', field: 'document' },
  { format: 'html', field: 'document' },
];

export function answerOf({ answer }: Declaration, schemas: JsonSchemas): { formats: string[]; responses: object } {
  if (answer === null) return { formats: [], responses: { 204: { description: 'Committed.' } } };
  if (typeof answer === 'string') {
    const content = { [answer]: answer === JSON_TYPE ? { schema: { type: 'object' } } : TEXT };
    return { formats: [], responses: { 200: { description: 'The answer.', content } } };
  }
  const schema = answer(answers);
  const fields = schema instanceof z.ZodObject ? schema.shape : {};
  const formats = FORMATS.filter(({ field }) => field in fields).map(({ format }) => format);
  const content = {
    [JSON_TYPE]: { schema: schemas.of(schema, 'output') },
    ...Object.fromEntries(formats.map((format) => [`text/${format}`, TEXT])),
  };
  const hidden = { 'x-hidden-rows': { description: "With CSV, the answer's `hidden`.", schema: { type: 'integer' } } };
  return {
    formats,
    responses: { 200: { description: 'The answer.', ...('hidden' in fields && { headers: hidden }), content } },
  };
}
