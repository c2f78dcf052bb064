// Installs the committed project as users do. It needs the npm registry, so it is no part of `npm test`.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { packageFile } from '@/lib/core/package-files';
import { Installation } from '../support/installation';
import { recordedHistories } from '../support/samples';
import { scratchFolder, writeFile } from '../support/scratch';

const PAGES = ['/', '/agents', '/cache', '/context', '/tools', '/components', '/sessions', '/sources', '/settings'];
const histories = recordedHistories();

// npm keeps the user's own configuration, for its registry and cache, but not that of the run that started the tests.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV|VITEST)/.test(name)));
const npm = (cwd, ...args) => execFileSync('npm', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

async function expectItWorks(command) {
  const user = new Installation({}, [command]);
  await user.run('import', ...histories);
  const server = await user.serve('--no-watch');
  await user.run('connect', 'claude-code');
  expect((await user.run('doctor')).stdout).toContain('Our hooks are in its settings');
  const [{ session, requests }] = (await user.get('sessions')).rows;
  expect(requests).toBeGreaterThan(10);

  for (const page of [...PAGES, `/sessions/${session}`]) {
    const response = await user.fetch(page);
    const html = await response.text();
    expect(response.status, page).toBe(200);
    // A page that fails after it has begun to stream still answers 200, with a digest in place of its content.
    expect(html, page).not.toMatch(/data-dgst="\d/);
    const assets = new Set(html.match(/\/_next\/static\/[\w./~-]+\.(js|css|woff2)/g));
    expect(assets.size).toBeGreaterThan(0);
    for (const asset of assets) expect((await user.fetch(asset)).status, asset).toBe(200);
  }
  expect(await (await user.fetch('/sessions?period=all')).text()).toContain(session.slice(0, 8));
  expect((await server.stop()).status).toBe(0);
}

test('from a tarball, globally', async () => {
  const folder = scratchFolder();
  npm(packageFile(), 'pack', '--pack-destination', folder);
  npm(folder, 'install', '--global', '--prefix', folder, `./${fs.readdirSync(folder)[0]}`);
  await expectItWorks(path.join(folder, 'bin', 'harnessmeter'));
});

test('from a git URL, into a project', async () => {
  const folder = scratchFolder();
  writeFile(path.join(folder, 'package.json'), '{}');
  npm(folder, 'install', `git+${pathToFileURL(packageFile())}`);
  await expectItWorks(path.join(folder, 'node_modules', '.bin', 'harnessmeter'));
  const script = "console.log(typeof (await import('harnessmeter/otel')).createMeter)";
  expect(
    execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: folder, env: {} }).toString(),
  ).toBe('function\n');
});
