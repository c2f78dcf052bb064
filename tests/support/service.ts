import { sql } from 'drizzle-orm';
import { importFiles } from '@/collectors/runtime/import-files';
import { FactSet } from '@/lib/core/fact-set';
import { FACT_KINDS } from '@/lib/core/merge';
import { parseQuery } from '@/lib/core/query';
import { openDataFolder } from '@/lib/installation/data-folder';
import { openService } from '@/lib/service/open';
import { scratchDatabaseUrl } from './postgres';
import { onCleanUp, scratchFolder } from './scratch';

export const query = (text = '') => parseQuery(new URLSearchParams(text), 'UTC');

export const batchOf = (facts: object) => ({
  facts: new FactSet()
    .addAll({ ...Object.fromEntries(FACT_KINDS.map((kind) => [kind, []])), ...structuredClone(facts) })
    .take(),
  checkpoints: [],
});

/** A real database in this process: embedded, or on the test server. */
export async function testService(url?: string) {
  const databaseUrl = url ?? (await scratchDatabaseUrl());
  const { service, database } = await openService(openDataFolder(scratchFolder()), databaseUrl);
  onCleanUp(database.close);
  const rows = async (text: string) => [...(await database.db.execute(sql.raw(text)))];
  return {
    service,
    database,
    databaseUrl,
    rows,
    load: (...roots: string[]) => importFiles(roots, service, { person: 'tester' }),
    totals: async (text = '') => (await service.usage(query(text), [])).totals,
    by: async (dimensions: string, text = '') => (await service.usage(query(text), dimensions.split(','))).rows,
    async empty() {
      const tables = await rows(`select tablename from pg_tables where schemaname = 'harnessmeter'
        and tablename not in ('migrations', 'pricing', 'rollup_state')`);
      for (const { tablename } of tables) await rows(`delete from harnessmeter.${tablename}`);
      await service.setPrices({ rates: [], discounts: [] });
    },
  };
}
