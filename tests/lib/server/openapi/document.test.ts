import fs from 'node:fs';
import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { ROUTE_RULES } from '@/lib/core/access-rules';
import { packageFile } from '@/lib/core/package-files';
import { faultsOf, OPERATIONS, openApi, resolved } from '../../../support/openapi';

test('it is valid OpenAPI 3.1, and every reference resolves', async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(openApi))).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
});

test('it has every route, with the right that the server demands', () => {
  const documented = OPERATIONS.filter(({ path }) => path.startsWith('/api/v1/'));
  const rights = documented.map(({ method, path, 'x-right': right }) => [`${method} ${path.slice(8)}`, right]);
  expect(Object.fromEntries(rights)).toEqual(Object.fromEntries(ROUTE_RULES));
  expect(new Set(OPERATIONS.map(({ operationId }) => operationId)).size).toBe(OPERATIONS.length);
});

test('every parameter is described', () => {
  const parameters = OPERATIONS.flatMap(({ path, parameters = [] }) =>
    parameters.map((one) => ({ path, ...resolved(one) })),
  );
  expect(parameters.filter(({ description }) => !description)).toEqual([]);
});

test('an answer with a field more, a field less or another type does not fit', () => {
  const schema = openApi.paths['/api/v1/team'].get.responses[200].content['application/json'].schema;
  expect(faultsOf(schema, { timeZone: 'UTC', chosen: true })).toBe('');
  for (const wrong of [{ chosen: true, more: 1 }, {}, { chosen: null }]) {
    expect(faultsOf(schema, { timeZone: 'UTC', ...wrong })).not.toBe('');
  }
});

test("no command and no page loads the answers' schemas", () => {
  const { description } = openApi.components.schemas.Measures.properties.cacheSavedUsd;
  const scripts = ['dist', '.next/static', '.next/server'].flatMap((folder) =>
    fs
      .readdirSync(packageFile(folder), { recursive: true })
      .flatMap((name) => (/\.c?js$/.test(name) ? [packageFile(folder, name)] : [])),
  );
  expect(scripts.filter((file) => fs.readFileSync(file, 'utf8').includes(description))).toEqual([]);
});
