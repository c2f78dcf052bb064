import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../support/ports';
import { startNode } from './measure';

export { freePort };

export const CLI = resolve('bin', 'harnessmeter.mjs');
/** In an option, it stands for the server's address. */
export const OWN_URL = '<url>';
const READY_WITHIN_MS = 120_000;

async function isReady(url: string): Promise<boolean> {
  const response = await fetch(`${url}/api/v1/health`).catch(() => undefined);
  return response?.ok ?? false;
}

/** Runs `work` while `serve` is up. Unless told to follow the home in `env`, it has `--no-watch`. */
export async function withServer<Result>(
  env: NodeJS.ProcessEnv,
  options: string[],
  work: (url: string, pid?: number) => Promise<Result>,
  follow?: 'follow',
): Promise<Result> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const { child, ended } = startNode(
    [
      CLI,
      'serve',
      ...(follow ? [] : ['--no-watch']),
      '--port',
      String(port),
      ...options.map((option) => option.replace(OWN_URL, url)),
    ],
    env,
  );
  let failure: Error | undefined;
  const stopped = ended.catch((error) => {
    failure = error;
  });
  try {
    const deadline = Date.now() + READY_WITHIN_MS;
    while (!(await isReady(url))) {
      if (failure || Date.now() > deadline) throw failure ?? new Error('The server never became ready.');
      await sleep(100);
    }
    return await work(url, child.pid);
  } finally {
    child.kill('SIGTERM');
    await stopped;
  }
}
