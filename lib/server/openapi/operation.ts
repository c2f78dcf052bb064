// One route's declaration, as an OpenAPI operation.
import { z } from 'zod';
import type { Right } from '@/lib/core/access';
import * as answers from '@/lib/core/answers/schemas';
import { NEEDED } from '../access/checks';
import { by, flatten, page, query } from '../params';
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
type ErrorName = keyof typeof ERRORS;

export const errorResponse = (description: string): object => ({
  description,
  content: { [JSON_TYPE]: { schema: { $ref: '#/components/schemas/Error' } } },
});

const TEXT = { schema: { type: 'string' } };
/** What `format` can ask for, of an answer that has the field. */
const FORMATS = [
  { format: 'csv', field: 'rows' },
  { format: 'markdown', field: 'document' },
  { format: 'html', field: 'document' },
];

function answerOf({ answer }: Declaration, schemas: JsonSchemas): { formats: string[]; responses: object } {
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

/** Most reads take these, so the document holds each once. */
export const SHARED_PARAMETERS = flatten({ query, by, page });

export function parameterOf(name: string, declared: z.ZodType, schemas: JsonSchemas): object | undefined {
  const { description, ...schema } = schemas.of(declared, 'input');
  // One that takes no value is declared only to be refused.
  if (schema.not) return undefined;
  return { name, in: 'query', description, required: !declared.safeParse(undefined).success, schema };
}

/** Who may call it, for people in `description`, and for programs in `x-right` and `security`. */
export function accessOf(right: Right): { sentence: string; 'x-right': Right; security: object[] } {
  const security = { open: [], receive: [{}, { bearer: [] }] }[right as string] ?? [{ bearer: [] }];
  const local =
    { open: '', operate: '', receive: ' On a team server only.' }[right as string] ?? ' In local mode, the token.';
  return { sentence: `Needs ${NEEDED[right]}.${local}`, 'x-right': right, security };
}

export function operationOf(declaration: Declaration, right: Right, schemas: JsonSchemas): object {
  const { summary, description, params = {}, body, errors = {}, internal } = declaration;
  const { formats, responses } = answerOf(declaration, schemas);
  const { sentence, ...access } = accessOf(right);
  const format = z
    .enum(['json', ...formats])
    .default('json')
    .describe('`csv` gives the `rows`.');
  const parameters = Object.entries({ ...flatten(params), ...(formats.length > 0 && { format }) });
  const shared: ErrorName[] = ['BadInput', 'Throttled', 'Unavailable'];
  if (right !== 'open') shared.push('NotSignedIn', 'Forbidden');
  if (body) shared.push('Forbidden', 'TooLarge', 'WrongEncoding');
  const warning = internal && 'It serves our own commands, and may change in any release.';
  return {
    summary,
    description: [description, warning, sentence].filter(Boolean).join('\n\n'),
    ...access,
    'x-internal': internal,
    parameters: parameters.flatMap(([name, schema]) =>
      SHARED_PARAMETERS[name] === schema
        ? { $ref: `#/components/parameters/${name}` }
        : (parameterOf(name, schema, schemas) ?? []),
    ),
    requestBody: body && { required: true, content: { [JSON_TYPE]: { schema: schemas.of(body, 'input') } } },
    responses: {
      ...responses,
      ...Object.fromEntries(shared.map((name) => [ERRORS[name][0], { $ref: `#/components/responses/${name}` }])),
      ...Object.fromEntries(Object.entries(errors).map(([status, meaning]) => [status, errorResponse(meaning)])),
    },
  };
}
