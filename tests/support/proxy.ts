// A forward proxy on loopback. Whatever host it is asked for, it only ever connects to that port of 127.0.0.1.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { connect, type Socket } from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream';
import tls from 'node:tls';
import { onCleanUp, scratchFolder } from './scratch';

const join = (socket: Socket, port: number) => pipeline(socket, connect(port, '127.0.0.1'), socket, () => {});

async function portOf(server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => void server.close());
  return server.address().port;
}

/** Set `refuse` to answer in place of a tunnel. */
export async function startProxy() {
  const proxy = { url: '', asked: [] as string[], logins: [] as string[], refuse: null as (socket: Socket) => unknown };
  const server = createServer().on('connect', ({ url, headers }, socket: Socket) => {
    proxy.asked.push(url);
    proxy.logins.push(headers['proxy-authorization']);
    socket.on('error', () => {});
    if (proxy.refuse) return proxy.refuse(socket);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    join(socket, Number(url.split(':').at(-1)));
  });
  proxy.url = `http://127.0.0.1:${await portOf(server)}`;
  return proxy;
}

/** Puts TLS for that name in front of a port. `authority` is the file to trust. */
export async function tlsFront(name: string, port: number) {
  const folder = scratchFolder();
  const [key, authority] = ['key.pem', 'cert.pem'].map((file) => path.join(folder, file));
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name}`.split(' ');
  execFileSync('openssl', [...request, '-addext', `subjectAltName=DNS:${name}`, '-keyout', key, '-out', authority], {
    stdio: 'ignore',
  });
  const greeted: string[] = [];
  const SNICallback = (asked: string, done) => done(null, void greeted.push(asked));
  const options = { key: fs.readFileSync(key), cert: fs.readFileSync(authority), SNICallback };
  const host = `${name}:${await portOf(tls.createServer(options, (socket) => join(socket, port)))}`;
  return { host, authority, greeted };
}
