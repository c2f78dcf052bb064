import fs from 'node:fs';
import path from 'node:path';
import { Laptop } from '../support/laptop';
import { freePort } from '../support/ports';
import type { Site } from './site';

export const makeKey = async (site: Site) => (await site.run('admin', 'key', 'laptops')).stdout.trim();

/** A laptop with this history, which has sent none of it yet. */
export async function enrolledLaptop(server: string, key: string, history: string) {
  const laptop = new Laptop();
  fs.cpSync(history, path.join(laptop.home, '.claude'), { recursive: true });
  await laptop.run('connect', '--server', server, '--key', key, '--all', '--no-start', '--port', `${await freePort()}`);
  return laptop;
}
