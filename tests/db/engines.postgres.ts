import { expect, test } from 'vitest';
import { storedTables } from '@/db/catalogue';
import { generateHistory } from '@/lib/demo/generate';
import { dumpOf } from '../support/dump';
import { scratchFolder } from '../support/scratch';
import { testService } from '../support/service';

const EMBEDDED = '';
/** Alerts get random ids, and the others follow how batches and steps happened to fall. */
const UNCOMPARED = ['alerts', 'derivations', 'session_revisions'];

test('a server stores and derives the same rows as the embedded database', { timeout: 300_000 }, async () => {
  const { homes } = generateHistory(scratchFolder(), { seed: 31, now: Date.now(), days: 20, people: 3, bytes: 30e6 });
  const rowsOn = async (url?: string) => {
    const { service, database, load } = await testService(url);
    await load(...homes.map(({ path }) => path));
    await service.derive();
    const dump = await dumpOf(database.db);
    const ofSessions = (await storedTables(database.db)).filter(
      ({ name, columns }) => columns.includes('session') && !UNCOMPARED.includes(name),
    );
    return Object.fromEntries(ofSessions.map(({ name }) => [name, dump[name]]));
  };
  const [embedded, server] = [await rowsOn(EMBEDDED), await rowsOn()];
  for (const table of ['component_sessions', 'cache_misses', 'agent_runs', 'confusion_slots'])
    expect(embedded[table], table).not.toHaveLength(0);
  for (const [table, rows] of Object.entries(embedded)) expect.soft(server[table], table).toEqual(rows);
});
