// Kills while a database is made or upgraded.
import fs from 'node:fs';
import path from 'node:path';
import { sql } from 'drizzle-orm';
import { storedTables, tableNamed } from '@/db/catalogue';
import { type Db, rowsOf } from '@/db/client';
import { migrateTo, newestSchema, storedSchema } from '@/db/migrate';
import { inUtc, RELEASES, unpackRelease } from '../../support/releases';
import { Site } from '../site';
import { checkLedger } from '../truth';
import { commandScene } from './intake';
import type { Scene, Work } from './kill';

export const FIRST_START: Work = {
  kills: 4,
  marks: /database\.new|create table|insert into \S*migrations/,
  scenes: async ({ postgres, history, tally }) => [
    commandScene(await Site.create(postgres), ['report'], async (site) => {
      await site.run('import', history.path);
      await checkLedger(tally, site, history.ledger);
    }),
  ],
};

/** Row for row, in the schema that they have. A restore would upgrade them. */
async function copyTables(from: Db, to: Db) {
  await migrateTo(to, await storedSchema(from));
  for (const { name, serial } of await storedTables(from)) {
    const table = tableNamed(name);
    const [{ rows }] = await rowsOf(from, sql`select coalesce(json_agg(t.*), '[]')::text as rows from ${table} t`);
    await to.execute(sql`truncate ${table}`);
    await to.execute(
      sql`insert into ${table} select * from json_populate_recordset(null::${table}, ${rows}::text::json)`,
    );
    for (const column of serial) {
      const sequence = sql`pg_get_serial_sequence(${`harnessmeter.${name}`}, ${column})`;
      await to.execute(sql`select setval(${sequence}, max(${sql.identifier(column)})) from ${table}`);
    }
  }
}

export const UPGRADE: Work = {
  kills: 6,
  marks: /before-migration|create table|alter table|insert into \S*migrations/,
  async scenes({ postgres, tally }) {
    const scenes: Scene[] = [];
    for (const release of RELEASES) {
      const { root, answers } = unpackRelease(release);
      const [embedded, site] = [await Site.create(), await Site.create(postgres)];
      fs.renameSync(path.join(root, 'data'), embedded.dataDir);
      if ((await embedded.inDatabase(storedSchema)) === newestSchema()) continue;
      if (postgres) await embedded.inDatabase((from) => site.inDatabase((to) => copyTables(from, to)));
      const check = async (upgraded: Site) => {
        for (const [route, answer] of Object.entries(answers)) {
          tally.same(`${release} ${route}`, await upgraded.get(inUtc(route)), answer);
        }
      };
      scenes.push(commandScene(postgres ? site : embedded, ['report'], check));
    }
    return scenes;
  },
};
