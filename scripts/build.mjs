// Builds the command and the helper (`cli`), the dashboard (`pages`), or by default both.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';

process.chdir(path.join(import.meta.dirname, '..'));
const run = (...args) =>
  execFileSync(process.execPath, args, {
    stdio: ['ignore', process.stderr, process.stderr],
    env: { ...process.env, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' },
  });

/** `harnessmeter/otel`, which runs in users' programs. */
const HELPER = 'lib/otel/meter.ts';

function declareHelper() {
  const tsc = path.join(createRequire(import.meta.url).resolve('typescript/package.json'), '../bin/tsc');
  const alone = ['--ignoreConfig', '--noResolve', '--noCheck'];
  run(tsc, HELPER, ...alone, '--declaration', '--emitDeclarationOnly', '--outDir', 'dist');
}

/** The program that writes it is not shipped, so the package holds no answer's schema as code. */
async function writeOpenApi(options) {
  const program = 'dist/write-openapi.js';
  await build({
    ...options,
    entryPoints: { 'write-openapi': 'lib/server/openapi/main.ts' },
    format: 'esm',
    write: true,
  });
  run(program);
  fs.rmSync(program);
}

async function buildCli() {
  const shared = {
    outdir: 'dist',
    bundle: true,
    packages: 'external',
    platform: 'node',
    target: 'node20',
    write: false,
  };
  const entryPoints = {
    cli: 'lib/cli/main.ts',
    'database-worker': 'db/embedded/worker.ts',
    'reading-worker': 'collectors/runtime/worker.ts',
    'billing-worker': 'lib/server/billing-worker.ts',
    'telemetry-worker': 'lib/server/telemetry-worker.ts',
    'harness-worker': 'collectors/harness/worker.ts',
  };
  const results = await Promise.all([
    build({ ...shared, entryPoints, format: 'esm', splitting: true }),
    // One CommonJS file starts soonest, and an agent starts it at every event.
    build({ ...shared, entryPoints: { hook: 'lib/hook/main.ts' }, format: 'cjs', outExtension: { '.js': '.cjs' } }),
    build({ ...shared, entryPoints: [HELPER], format: 'esm' }),
  ]);
  const outputFiles = results.flatMap((result) => result.outputFiles);
  fs.rmSync('dist', { recursive: true, force: true });
  fs.mkdirSync('dist');
  for (const file of outputFiles) fs.writeFileSync(file.path, file.contents);
  declareHelper();
  await writeOpenApi(shared);
  run('scripts/empty-database.mjs', 'dist/empty-database.tgz');
}

const parts = process.argv.length > 2 ? process.argv.slice(2) : ['cli', 'pages'];
if (parts.includes('cli')) await buildCli();
if (parts.includes('pages')) run(createRequire(import.meta.url).resolve('next/dist/bin/next'), 'build');
