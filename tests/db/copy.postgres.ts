import { once } from 'node:events';
import net from 'node:net';
import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { copyInto } from '@/db/copy';
import { openServerDatabase } from '@/db/server';
import { CITUS_WORKERS, scratchDatabaseUrl } from '../support/postgres';
import { onCleanUp } from '../support/scratch';

const FIELDS = 'SERROR\0VERROR\0C57014\0Mcancelled\0\0';
const FAILURE = Buffer.from(`E\0\0\0${String.fromCharCode(4 + FIELDS.length)}${FIELDS}`);
const READY = Buffer.from('Z\0\0\0\x05E');

test.skipIf(CITUS_WORKERS.length > 0)(
  'an error that arrives with the go-ahead of a COPY fails it, and does not end the process',
  async () => {
    const url = new URL(await scratchDatabaseUrl());
    const { hostname, port } = url;
    const proxy = net.createServer((client) => {
      const server = client.on('error', () => {}).pipe(net.connect(Number(port || 5432), hostname));
      server.on('error', () => {});
      server.on('end', () => client.end());
      server.on('data', (chunk) =>
        chunk.includes('G\0\0\0\x09') ? client.end(Buffer.concat([chunk, FAILURE, READY])) : client.write(chunk),
      );
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onCleanUp(() => proxy.close());
    url.host = `127.0.0.1:${proxy.address().port}`;
    const { db, close } = await openServerDatabase(url.href);
    onCleanUp(close);
    await db.execute(sql`create table copied (n int)`);
    await expect(db.transaction((tx) => copyInto(tx, sql`copied (n)`, ['n'], [{ n: 1 }]))).rejects.toThrow();
    expect(await db.execute(sql`select from copied`)).toHaveLength(0);
  },
);
