import { existsSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { packageFile } from '@/lib/core/package-files';
import { HttpError } from './http';

export type PageHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

export async function loadPages(): Promise<PageHandler> {
  if (!existsSync(packageFile('.next', 'BUILD_ID'))) {
    throw new HttpError(503, 'The dashboard is not built. Run "npm run build", then start again.');
  }
  // Whatever the user's shell says, these are production pages, and they report to nobody.
  Object.assign(process.env, { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' });
  const { default: next } = await import('next');
  const app = next({ dev: false, dir: packageFile(), quiet: true });
  // Next announces its configuration on standard output, which is kept for results.
  const { log } = console;
  console.log = () => {};
  await app.prepare().finally(() => Object.assign(console, { log }));
  return app.getRequestHandler();
}
