import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { headersOf, PROTOCOL } from '@/lib/core/protocol';
import { VERSION } from '@/lib/core/version';
import { freePorts } from '../../support/ports';
import { type Address, Api } from './api';

export const SERVER_HEAP_MIB = 512;
export const ADMIN = { email: 'admin@example.test', password: 'correct horse battery' };

async function callersOf(address: Address, invitation: string, token: string): Promise<Address['callers']> {
  const body = JSON.stringify({ invitation, person: 'admin', ...ADMIN });
  const headers = { 'content-type': 'application/json' };
  const joined = await fetch(`${address.url}/api/auth/join`, { method: 'POST', body, headers });
  const cookies = joined.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
  const admin = { cookie: cookies.join('; ') };
  const { key } = await new Api(address).demand('POST', 'keys', { name: 'fuzz', scope: 'ingest', shared: true }, admin);
  const machine = headersOf({ protocol: PROTOCOL, version: VERSION, machine: 'fuzz-laptop', machineName: 'laptop' });
  return {
    operator: { authorization: `Bearer ${token}` },
    admin,
    collector: { authorization: `Bearer ${key}`, ...machine },
  };
}

/** The built command in team mode, which has every route, on a new embedded database. */
export async function startServer(parent: string) {
  const home = fs.mkdtempSync(path.join(parent, 'server-'));
  const [port, grpcPort, mockPort] = await freePorts(3);
  const [url, mock] = [port, mockPort].map((each) => `http://127.0.0.1:${each}`);
  const env = {
    ...{ HOME: home, TZ: 'UTC', HARNESSMETER_DATA_DIR: path.join(home, 'data') },
    ...{
      HARNESSMETER_ANTHROPIC_BASE_URL: mock,
      HARNESSMETER_OPENAI_BASE_URL: mock,
      HARNESSMETER_ALLOW_TARGETS: '127.0.0.1',
    },
  };
  const command = [`--max-old-space-size=${SERVER_HEAP_MIB}`, path.resolve('bin/harnessmeter.mjs'), 'serve'];
  const options = ['--no-watch', '--no-open', '--port', `${port}`, '--grpc-port', `${grpcPort}`, '--public-url', url];
  const child = spawn(process.execPath, [...command, ...options], {
    env,
    cwd: home,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const closed = once(child, 'close');
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text) => {
    log += text;
  });
  const isAlive = () => child.exitCode === null && child.signalCode === null;
  const stop = () => {
    child.kill('SIGKILL');
    return closed;
  };
  try {
    const invitation = () => log.match(/invitation=(\w+)/)?.[1];
    while (!invitation() && isAlive()) await sleep(50);
    if (!isAlive()) throw new Error(`The server did not start: ${log}`);
    const address = { url, grpcPort, mockPort, callers: {} } as Address;
    const token = fs.readFileSync(path.join(env.HARNESSMETER_DATA_DIR, 'token'), 'utf8').trim();
    address.callers = await callersOf(address, invitation(), token);
    return { address, pid: child.pid, isAlive, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

export type Server = Awaited<ReturnType<typeof startServer>>;
