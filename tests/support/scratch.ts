import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const cleanUps: (() => unknown)[] = [];

/** Runs once the test file is done, the latest first. */
export function onCleanUp(cleanUp: () => unknown) {
  cleanUps.push(cleanUp);
}

export async function cleanUp() {
  for (const step of cleanUps.splice(0).reverse()) await step();
}

export function scratchFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'harnessmeter-test-')));
  onCleanUp(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export function writeFile(file: string, content: string | Buffer) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  return file;
}
