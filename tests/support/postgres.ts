import { randomBytes } from 'node:crypto';
import postgres from 'postgres';
import { onCleanUp } from './scratch';

/** A new, empty database when the tests run on a Postgres server. Otherwise undefined, which means embedded. */
export async function scratchDatabaseUrl() {
  if (!process.env.TEST_ON_POSTGRES) return undefined;
  const server = process.env.TEST_POSTGRES_URL;
  if (!server) throw new Error('Set TEST_POSTGRES_URL to a Postgres server on which tests may create databases.');
  const name = `test_${randomBytes(6).toString('hex')}`;
  const admin = postgres(server, { max: 1, onnotice: () => {} });
  await admin.unsafe(`create database ${name}`);
  onCleanUp(async () => {
    await admin.unsafe(`drop database ${name} with (force)`);
    await admin.end();
  });
  return Object.assign(new URL(server), { pathname: `/${name}` }).href;
}
