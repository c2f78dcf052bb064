// One route's declaration, as an OpenAPI operation.
import { z } from 'zod';
import type { Right } from '@/lib/core/access';
import { flatten } from '../params';
import type { Declaration } from '../routes/route';
import { accessOf } from './access';
import type { JsonSchemas } from './json-schemas';
import { sharedOrOwn } from './parameters';
import { answerOf, ERRORS, type ErrorName, errorResponse, JSON_TYPE } from './responses';

export const requestBodyOf = (mostBytes: number, content: object): object => ({
  description: `At most ${mostBytes.toLocaleString('en-US')} bytes, as sent and unzipped.`,
  required: true,
  content,
});

export function operationOf(declaration: Declaration, right: Right, mostBytes: number, schemas: JsonSchemas): object {
  const { summary, description, params = {}, body, errors = {}, internal } = declaration;
  const { formats, responses } = answerOf(declaration, schemas);
  const { sentence, headers, ...access } = accessOf(right);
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
    parameters: [...parameters.flatMap(([name, schema]) => sharedOrOwn(name, schema, schemas) ?? []), ...headers],
    requestBody: body && requestBodyOf(mostBytes, { [JSON_TYPE]: { schema: schemas.of(body, 'input') } }),
    responses: {
      ...responses,
      ...Object.fromEntries(shared.map((name) => [ERRORS[name][0], { $ref: `#/components/responses/${name}` }])),
      ...Object.fromEntries(
        Object.entries(errors).map(([status, meaning]) => [status, errorResponse(Number(status), meaning)]),
      ),
    },
  };
}
