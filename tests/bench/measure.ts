import { type ChildProcess, spawn } from 'node:child_process';
import { cpuOf, HAS_PROC, memoryOf, treeOf } from './processes';

export const SAMPLE_MS = 20;

export interface Sample {
  wallSeconds: number;
  cpuSeconds?: number;
  peakBytes?: number;
}

export interface Measured extends Sample {
  output: string;
}

export interface Started {
  child: ChildProcess;
  /** Standard output. Rejects if the process fails. */
  ended: Promise<string>;
}

export function startNode(args: string[], env: NodeJS.ProcessEnv): Started {
  const child = spawn(process.execPath, args, { env, cwd: env.HOME, stdio: ['ignore', 'pipe', 'pipe'] });
  const [output, errors] = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    stream.on('data', (chunk) => chunks.push(chunk));
    return () => Buffer.concat(chunks).toString();
  });
  const ended = new Promise<string>((resolve, reject) => {
    child.on('error', reject);
    child.on('close', (code, signal) => {
      if (code === 0) resolve(output());
      else
        reject(new Error(`${args.slice(0, 2).join(' ')} ended with ${signal ?? code}: ${errors().trim().slice(-500)}`));
    });
  });
  return { child, ended };
}

function cpuSoFar(server: number[]): number {
  return server.map(cpuOf).reduce((sum, { own, ended }) => sum + own + ended, cpuOf(process.pid).ended);
}

/** Times `work`, and counts the CPU and memory of the process it starts and of the server, with their descendants. */
async function measure(work: () => { pid?: number; ended: Promise<string> }, serverPid?: number): Promise<Measured> {
  const treeIfAny = (pid?: number) => (pid && HAS_PROC ? treeOf(pid) : []);
  const cpuBefore = cpuSoFar(treeIfAny(serverPid));
  const start = performance.now();
  const { pid, ended } = work();

  let peakBytes = 0;
  const sampleMemory = () => {
    const command = treeIfAny(pid).map(memoryOf);
    const together = [...command, ...treeIfAny(serverPid).map(memoryOf)].reduce((sum, { now }) => sum + now, 0);
    // The kernel's own high-water marks catch a spike between samples. The server's covers earlier work, so not that.
    peakBytes = Math.max(peakBytes, together, ...command.map(({ peak }) => peak));
  };
  const sampler = setInterval(sampleMemory, SAMPLE_MS);
  const output = await ended.finally(() => clearInterval(sampler));
  const wallSeconds = (performance.now() - start) / 1000;
  if (!HAS_PROC) return { output, wallSeconds };
  sampleMemory();
  return { output, wallSeconds, cpuSeconds: cpuSoFar(treeIfAny(serverPid)) - cpuBefore, peakBytes };
}

export function measureNode(args: string[], env: NodeJS.ProcessEnv, serverPid?: number): Promise<Measured> {
  return measure(() => {
    const { child, ended } = startNode(args, env);
    return { pid: child.pid, ended };
  }, serverPid);
}

/** Until the last byte of the answer. */
export function measureGet(url: string, token: string, serverPid?: number): Promise<Measured> {
  const get = async () => {
    const response = await fetch(url, { headers: { authorization: `Bearer ${token}` }, redirect: 'manual' });
    const body = await response.text();
    if (response.status !== 200) throw new Error(`HTTP ${response.status}`);
    return body;
  };
  return measure(() => ({ ended: get() }), serverPid);
}
