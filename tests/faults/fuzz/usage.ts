// What a process has used, as Linux tells it. A process that hangs cannot be asked.
import fs from 'node:fs';

const TICKS_PER_SECOND = 100;

function procFile(pid: number, name: string) {
  try {
    return fs.readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** Deadlines are in CPU time, so that a busy machine fails nothing. Zero once the process has ended. */
export function cpuSecondsOf(pid: number) {
  const [user = 0, system = 0] = procFile(pid, 'stat').split(') ').at(-1).split(' ').slice(11, 13).map(Number);
  return (user + system) / TICKS_PER_SECOND;
}

/** The most that was ever resident, buffers and threads included. */
export const peakMibOf = (pid: number) => Number(procFile(pid, 'status').match(/VmHWM:\s*(\d+)/)?.[1] ?? 0) / 1024;
