// The OpenAPI document, made from the routes' declarations. The build writes it to dist/openapi.json.
import { SIGNALS, type Signal } from '@/collectors/otlp/protobuf';
import { rightForRoute } from '@/lib/core/access-rules';
import { VERSION } from '@/lib/core/version';
import { MOST_SIGN_IN_BYTES, SIGN_IN_POSTS, PREFIX as SIGN_IN_PREFIX } from '../access/sign-in';
import { bodyLimitOf } from '../body';
import { OTLP_PREFIX } from '../otlp-http';
import { API_PREFIX, ROUTES_BY_TOPIC } from '../routes';
import { JsonSchemas } from './json-schemas';
import { operationOf } from './operation';
import { otlpOperation } from './otlp';
import { parameterOf, SHARED_PARAMETERS } from './parameters';
import { ERRORS, errorResponse } from './responses';

const ABOUT =
  'Times are ISO 8601 in UTC, and money is API-equivalent US dollars. `null` means unknown, never zero. ' +
  "Each answer lists all of this version's fields, and a later version may add more.";

/** Such as `getCacheMisses`. */
const idOf = (method: string, name: string): string =>
  method + `/${name}`.replace(/\W(\w)/g, (_, letter: string) => letter.toUpperCase());

export function openApiDocument(): object {
  const schemas = new JsonSchemas();
  const paths: Record<string, object> = {};
  function add(tag: string, prefix: string, key: string, operation: object): void {
    const [method = '', name = ''] = key.toLowerCase().split(' ');
    paths[prefix + name] = {
      ...paths[prefix + name],
      [method]: { operationId: idOf(method, name), tags: [tag], ...operation },
    };
  }

  for (const [topic, routes] of Object.entries(ROUTES_BY_TOPIC)) {
    for (const [key, { declaration }] of Object.entries(routes)) {
      add(topic, API_PREFIX, key, operationOf(declaration, rightForRoute(key), bodyLimitOf(key), schemas));
    }
  }
  for (const signal of Object.keys(SIGNALS) as Signal[])
    add('OTLP', OTLP_PREFIX, `POST ${signal}`, otlpOperation(signal));
  for (const [name, declaration] of SIGN_IN_POSTS) {
    add('Signing in', SIGN_IN_PREFIX, `POST ${name}`, operationOf(declaration, 'open', MOST_SIGN_IN_BYTES, schemas));
  }

  const error = { type: 'string', description: 'One line that names the cause.' };
  return {
    openapi: '3.1.0',
    info: { title: 'Harnessmeter', version: VERSION, description: ABOUT, license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: '/', description: 'The server that gave this document.' }, { url: 'http://127.0.0.1:4318' }],
    tags: [...Object.keys(ROUTES_BY_TOPIC), 'OTLP', 'Signing in'].map((name) => ({ name })),
    paths,
    components: {
      securitySchemes: {
        bearer: {
          type: 'http',
          scheme: 'bearer',
          description: "The data folder's token, or a team server's key. A signed-in browser's cookie does as well.",
        },
      },
      parameters: Object.fromEntries(
        Object.entries(SHARED_PARAMETERS).map(([name, schema]) => [name, parameterOf(name, schema, schemas)]),
      ),
      responses: Object.fromEntries(
        Object.entries(ERRORS).map(([name, [status, meaning]]) => [name, errorResponse(status, meaning)]),
      ),
      schemas: {
        Error: { type: 'object', properties: { error }, required: ['error'], additionalProperties: false },
        ...schemas.components,
      },
    },
  };
}
