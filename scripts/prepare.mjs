// Runs before `npm start`, `npm test` and packing: installs and builds, but only what is missing or out of date.
import '../bin/require-node.mjs';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

process.chdir(path.join(import.meta.dirname, '..'));

const SOURCES = ['app', 'collectors', 'db', 'lib', 'public', 'scripts', 'next.config.mjs', 'package.json'];
const STAMP = 'dist/sources.sha256';

const readJson = (file) => (fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {});

/** What a step prints is shown only if it fails. Standard output is kept for results, as in `npm start -s -- report`. */
function step(title, ...args) {
  console.error(`${title}, which can take a minute…`);
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (status === 0) return;
  console.error(`${stdout}${stderr}\n${title} failed, for the reason above.`);
  process.exit(1);
}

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
  // --global and --prefix undo those of `npm install --global`, which would otherwise be inherited.
  const flags = ['--ignore-scripts', '--include=dev', '--global=false', '--prefix', '.'];
  step('Installing dependencies', process.env.npm_execpath, 'ci', ...flags);
}
const sources = hashOfSources();
if (!fs.existsSync('.next/BUILD_ID') || !fs.existsSync(STAMP) || fs.readFileSync(STAMP, 'utf8') !== sources) {
  step('Building', 'scripts/build.mjs');
  fs.writeFileSync(STAMP, sources);
}
