// What earlier releases stored, as scripts/stored-data.mjs packed it.
import fs from 'node:fs';
import path from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { extract } from 'tar';
import { packageFile } from '@/lib/core/package-files';
import { scratchFolder } from './scratch';

const FIXTURES = packageFile('tests/fixtures/stored-data');

export const RELEASES = fs.readdirSync(FIXTURES).map((name) => name.replace('.tar.br', ''));

/** `answers` are what the release gave, by route. */
export function unpackRelease(release: string) {
  const root = scratchFolder();
  extract({ cwd: root, sync: true }).end(
    brotliDecompressSync(fs.readFileSync(path.join(FIXTURES, `${release}.tar.br`))),
  );
  return { root, answers: JSON.parse(fs.readFileSync(path.join(root, 'answers.json'), 'utf8')) };
}

export const inUtc = (route: string) => `${route}${route.includes('?') ? '&' : '?'}tz=UTC`;
