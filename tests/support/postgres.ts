import { randomBytes } from 'node:crypto';
import postgres from 'postgres';
import { onCleanUp } from './scratch';

export const CITUS_TEMPLATE = 'harnessmeter_test_template';

/** The URLs of a Citus cluster's workers, when the test server is its coordinator. */
export const CITUS_WORKERS = process.env.TEST_CITUS_WORKERS?.split(',') ?? [];

export const databaseOn = (server: string, name: string) =>
  Object.assign(new URL(server), { pathname: `/${name}` }).href;

/** Gives the last statement's rows. */
export async function runOn(url: string, ...statements: string[]) {
  const client = postgres(url, { max: 1, onnotice: () => {} });
  try {
    let rows: unknown[] = [];
    for (const statement of statements) rows = await client.unsafe(statement);
    return rows;
  } finally {
    await client.end();
  }
}

export function testNodes() {
  const server = process.env.TEST_POSTGRES_URL;
  if (!server) throw new Error('Set TEST_POSTGRES_URL to a Postgres server on which tests may create databases.');
  return [server, ...CITUS_WORKERS];
}

/** A new database when the tests run on a Postgres server. Otherwise undefined, which means embedded. */
export async function scratchDatabaseUrl(template = CITUS_WORKERS.length > 0 ? CITUS_TEMPLATE : 'template1') {
  if (!process.env.TEST_ON_POSTGRES) return undefined;
  const nodes = testNodes();
  const name = `test_${randomBytes(6).toString('hex')}`;
  await Promise.all(nodes.map((node) => runOn(node, `create database ${name} template ${template}`)));
  onCleanUp(async () => {
    for (const node of nodes) await runOn(node, `drop database ${name} with (force)`);
  });
  return databaseOn(nodes[0], name);
}
