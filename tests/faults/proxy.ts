import { once } from 'node:events';
import net from 'node:net';
import { Random } from '@/lib/demo/random';
import { onCleanUp } from '../support/scratch';

/** The messages of Postgres that start and carry a COPY. They are few, so they are made likelier to be cut. */
const COPYING = Buffer.from('Gd');

/** Passes connections on to a server, and while `risk` is above zero cuts some: before a chunk, or in the middle of one. */
export async function startProxy(target: string, seed: number) {
  const random = new Random(seed);
  const { hostname, port } = new URL(target);
  const isPostgres = target.startsWith('postgres');
  const open = new Set<net.Socket>();
  const proxy = { url: '', risk: 0, cuts: 0, cutsInCopy: 0 };

  function relay(from: net.Socket, to: net.Socket) {
    open.add(from.setNoDelay());
    from.on('error', () => {}).on('close', () => open.delete(from) && to.destroySoon());
    from.on('data', (chunk) => {
      if (!to.writable) return;
      const isInCopy = isPostgres && COPYING.includes(chunk[0]);
      if (!random.chance(proxy.risk * (isInCopy ? 40 : 1))) return void to.write(chunk);
      if (isInCopy) proxy.cutsInCopy += 1;
      proxy.cuts += 1;
      if (random.chance(0.5)) to.end(chunk.subarray(0, random.between(0, chunk.length - 1)));
      else to.resetAndDestroy();
      from.destroy();
    });
  }

  const server = net.createServer((client) => {
    const upstream = net.connect(Number(port || 5432), hostname);
    relay(client, upstream);
    relay(upstream, client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => {
    server.close();
    for (const socket of open) socket.destroy();
  });
  proxy.url = Object.assign(new URL(target), { host: `127.0.0.1:${server.address().port}` }).href.replace(/\/$/, '');
  return proxy;
}
