import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** CPU time and memory come from Linux's /proc. Elsewhere only wall time is measured. */
export const HAS_PROC = existsSync(`/proc/self/task/${process.pid}/children`);

// USER_HZ, which is 100 on every architecture that Node runs on.
const TICKS_PER_SECOND = 100;

/** A process can end between being listed and being read. */
function unlessGone<T>(read: () => T, fallback: T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

function readProc(path: string): string {
  return unlessGone(() => readFileSync(`/proc/${path}`, 'utf8'), '');
}

/** A process and all its descendants. */
export function treeOf(pid: number): number[] {
  const threads = unlessGone(() => readdirSync(`/proc/${pid}/task`), []);
  const children = threads.flatMap((thread) => readProc(`${pid}/task/${thread}/children`).match(/\d+/g) ?? []);
  return [pid, ...children.flatMap((child) => treeOf(Number(child)))];
}

/** Seconds of user and system time: the process's own, and that of its descendants that have ended. */
export function cpuOf(pid: number): { own: number; ended: number } {
  const stat = readProc(`${pid}/stat`);
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const seconds = (at: number) => (Number(fields[at] ?? 0) + Number(fields[at + 1] ?? 0)) / TICKS_PER_SECOND;
  return { own: seconds(11), ended: seconds(13) };
}

/** Resident bytes, now and at their highest. */
export function memoryOf(pid: number): { now: number; peak: number } {
  const status = readProc(`${pid}/status`);
  const bytes = (field: RegExp) => Number(field.exec(status)?.[1] ?? 0) * 1024;
  return { now: bytes(/VmRSS:\s+(\d+)/), peak: bytes(/VmHWM:\s+(\d+)/) };
}
