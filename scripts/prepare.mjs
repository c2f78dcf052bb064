// Runs before `npm start`, `npm test` and packing: installs and builds, but only what is missing or out of date.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

process.chdir(path.join(import.meta.dirname, '..'));

const SOURCES = ['app', 'collectors', 'db', 'lib', 'public', 'scripts', 'next.config.mjs', 'package.json'];
const STAMP = 'dist/sources.sha256';

const readJson = (file) => (fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {});
// Standard output is kept for the command that follows, as in `npm start -s -- report`.
const run = (...args) => execFileSync(process.execPath, args, { stdio: ['ignore', process.stderr, process.stderr] });

function isInstalled() {
  const { dependencies, devDependencies } = readJson('package.json');
  return Object.entries({ ...dependencies, ...devDependencies }).every(
    ([name, version]) => readJson(path.join('node_modules', name, 'package.json')).version === version,
  );
}

function hashOfSources() {
  const filesIn = (entry) =>
    fs.statSync(entry).isDirectory()
      ? fs.readdirSync(entry).flatMap((name) => filesIn(path.join(entry, name)))
      : [entry];
  const hash = createHash('sha256');
  for (const file of SOURCES.filter((entry) => fs.existsSync(entry))
    .flatMap(filesIn)
    .sort()) {
    hash.update(file).update(fs.readFileSync(file));
  }
  return hash.digest('hex');
}

if (!isInstalled()) {
  console.error('Installing dependencies…');
  // The last two flags undo those of `npm install --global`, which would otherwise be inherited.
  run(process.env.npm_execpath, 'ci', '--ignore-scripts', '--include=dev', '--global=false', '--prefix', '.');
}
const sources = hashOfSources();
if (!fs.existsSync('.next/BUILD_ID') || !fs.existsSync(STAMP) || fs.readFileSync(STAMP, 'utf8') !== sources) {
  console.error('Building…');
  run('scripts/build.mjs');
  fs.writeFileSync(STAMP, sources);
}
