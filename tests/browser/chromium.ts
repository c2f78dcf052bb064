import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

function findChromium(): string {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const path = process.env.CHROMIUM || onPath.find((candidate) => existsSync(candidate));
  if (!path) throw new Error('The browser tests need Chromium. Put it on PATH, or name it in CHROMIUM.');
  return path;
}

export function launchChromium(home: string): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    env: { PATH: process.env.PATH ?? '', HOME: home },
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
  });
}
