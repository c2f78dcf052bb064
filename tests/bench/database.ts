import { runOn } from '../support/postgres';

/** The benchmark drops the product's schema, so it must never start on someone's data. */
export async function checkUnused(url: string): Promise<void> {
  const found = await runOn(url, "select 1 from pg_namespace where nspname = 'harnessmeter'");
  if (found.length > 0) throw new Error('That database already has a harnessmeter schema. Give an empty scratch one.');
}

export async function dropSchema(url: string): Promise<void> {
  await runOn(url, 'drop schema if exists harnessmeter cascade');
}
