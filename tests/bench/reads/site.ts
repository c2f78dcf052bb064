// The product's own server, in this process, so that the benchmark can reach the embedded database's one connection.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { rowsOf } from '@/db/client';
import { optimiseSooner } from '@/db/embedded/engine';
import { VERSION } from '@/lib/core/version';
import { openDataFolder } from '@/lib/installation/data-folder';
import { databaseMark, tryLockFolder } from '@/lib/installation/lock';
import { LocalGate } from '@/lib/server/access/local-gate';
import { Monitor } from '@/lib/server/monitor';
import { Receiver } from '@/lib/server/receiver';
import { Server } from '@/lib/server/server';
import { FEATURES } from '@/lib/service/features';
import { openService } from '@/lib/service/open';

export type Site = Awaited<ReturnType<typeof openSite>>;

/** It runs no jobs, so a timed read has the database to itself. */
export async function openSite(scratch: string, databaseUrl?: string) {
  const folder = openDataFolder(join(scratch, 'data'));
  const { lock } = tryLockFolder(folder, 'serve');
  optimiseSooner();
  const { service, database } = await openService(folder, databaseUrl);
  const server = new Server(console.error);
  const url = await server.listen('127.0.0.1', 0);
  const [gate, receiver] = [new LocalGate(folder.token, url), new Receiver(service, { person: null })];
  server.use({ service, gate, receiver, monitor: new Monitor() });
  lock.announce({ url, mode: 'local', version: VERSION, database: databaseMark(folder, databaseUrl) });

  const home = join(scratch, 'home');
  mkdirSync(home, { recursive: true });
  const env = { PATH: process.env.PATH, HOME: home, HARNESSMETER_DATA_DIR: folder.path };
  const idle = { db: database.db, database, folder, fresh: () => {} };
  return {
    derivations: FEATURES.flatMap((makeFeature) => makeFeature(idle).derivations ?? []),
    ...{ service, database, url, db: database.db, token: folder.token },
    /** What a command needs in order to find this server. */
    env: databaseUrl ? { ...env, HARNESSMETER_DATABASE_URL: databaseUrl } : env,
    run: <Row>(statement: string) => rowsOf<Row>(database.db, sql.raw(statement)),
    async close() {
      await server.close();
      await database.close();
      lock.release();
    },
  };
}
