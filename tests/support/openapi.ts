import fs from 'node:fs';
import Ajv from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { expect } from 'vitest';
import { packageFile } from '@/lib/core/package-files';

/** As the package ships it. */
export const openApi = JSON.parse(fs.readFileSync(packageFile('dist/openapi.json'), 'utf8'));

export const OPERATIONS = Object.entries(openApi.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
);

export const resolved = (part) =>
  part.$ref
    ?.split('/')
    .slice(1)
    .reduce((within, name) => within[name], openApi) ?? part;

const relocated = (schema) => JSON.parse(JSON.stringify(schema).replaceAll('#/components/schemas/', 'shared#/$defs/'));

function validator(options = {}) {
  const ajv = addFormats(new Ajv({ allowUnionTypes: true, inlineRefs: false, ...options }));
  ajv.addSchema({ $defs: relocated(openApi.components.schemas) }, 'shared');
  return (schema, value) => (ajv.validate(relocated(schema), value) ? '' : ajv.errorsText());
}

/** Empty if the value fits. */
export const faultsOf = validator();
const faultsOfText = validator({ coerceTypes: 'array' });

/** Calls a server, and holds both the request, if it succeeds, and the answer to the document. */
export async function callAsDocumented(server, method: string, target: string, body?: unknown, headers = {}) {
  const { pathname, searchParams } = new URL(target, `${server.url}/api/v1/`);
  const init = { method, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(body) };
  const reply = await server.fetch(`${pathname}?${searchParams}`, init);
  const [text, operation] = [await reply.text(), openApi.paths[pathname][method.toLowerCase()]];
  const said = `${method} ${target} gave ${reply.status} ${text.slice(0, 200)}`;

  expect(Object.keys(operation.responses), said).toContain(`${reply.status}`);
  const { content = {} } = resolved(operation.responses[reply.status]);
  const type = reply.headers.get('content-type')?.split(';')[0];
  const answer = type === 'application/json' ? JSON.parse(text) : text;
  if (text || type) expect(Object.keys(content), said).toContain(type);
  if (type) expect.soft(faultsOf(content[type].schema, answer), said).toBe('');

  if (reply.ok) {
    const parameters = (operation.parameters ?? []).map(resolved);
    const schema = {
      type: 'object',
      properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
      required: parameters.filter(({ required }) => required).map(({ name }) => name),
      additionalProperties: false,
    };
    expect(faultsOfText(schema, Object.fromEntries(searchParams)), said).toBe('');
    expect(operation.requestBody !== undefined, said).toBe(body !== undefined);
    if (body) expect(faultsOf(operation.requestBody.content['application/json'].schema, body), said).toBe('');
  }
  return { status: reply.status, answer, operationId: operation.operationId };
}
