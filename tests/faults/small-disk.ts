import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { onCleanUp, scratchFolder } from '../support/scratch';
import type { Site } from './site';

export interface SmallDisk {
  folder: string;
  /** Leaves only this many bytes. */
  fill(room: number): void;
  free(): void;
}

/** A tmpfs in a scratch folder. Undefined where this user may not mount one. */
export function mountSmallDisk(): SmallDisk | undefined {
  const folder = scratchFolder();
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=400m,mode=755', 'tmpfs', folder]).status !== 0) return undefined;
  onCleanUp(() => execFileSync('umount', ['--lazy', folder]));
  const ballast = path.join(folder, 'ballast');
  return {
    folder,
    fill(room) {
      try {
        for (const chunk = Buffer.alloc(2 ** 22); ; ) fs.appendFileSync(ballast, chunk);
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
      fs.truncateSync(ballast, fs.statSync(ballast).size - room);
    },
    free: () => fs.rmSync(ballast),
  };
}

/** Needs no privilege, only util-linux's prlimit. It is harsher than a full disk, since overwriting fails too. */
export function limitFileSize(site: Site): SmallDisk {
  const plain = site.command;
  function limit(bytes: number | 'unlimited') {
    site.command = ['prlimit', `--fsize=${bytes}:`, ...plain];
    for (const pid of site.running) execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
  }
  return { folder: scratchFolder(), fill: (room) => limit(4096 + room), free: () => limit('unlimited') };
}
