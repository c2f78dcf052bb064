import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { may, type Principal, type Right } from '@/lib/core/access';
import { rightForPage } from '@/lib/core/access-rules';
import { UserError } from '@/lib/core/errors';
import { packageFile } from '@/lib/core/package-files';
import { duringVisit } from '@/lib/core/visit';
import { isKnown } from './access/checks';
import { FORBIDDEN_PAGE } from './access/refusal-pages';
import { serviceFor } from './access/service-for';
import { HttpError, redirect, send } from './http';
import type { Backing } from './routes/route';
import { contentPolicy, POLICY_HEADER } from './security-headers';

type PageHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

let pages: Promise<PageHandler> | undefined;

async function loadPages(): Promise<PageHandler> {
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

/** Loading takes a third of a second, which can pass while a browser starts. The first visit reports a failure. */
export function expectVisit(): void {
  pages ??= loadPages();
  pages.catch(() => {});
}

function rightFor({ pathname }: URL): Right {
  try {
    // As Next routes it: an encoded slash is part of its step.
    const steps = pathname.split('/').map((step) => decodeURIComponent(step).replaceAll('/', '%2F'));
    // A path under no section gets the "not found" page, which is inside the dashboard.
    return rightForPage(`/${steps.filter(Boolean).join('/')}`) ?? 'read';
  } catch {
    throw new UserError('The address is not valid.');
  }
}

export async function answerPage(
  request: IncomingMessage,
  response: ServerResponse,
  url: URL,
  { gate, service }: Backing,
  principal: Principal,
): Promise<void> {
  const right = rightFor(url);
  // Local mode has no pages for signing in, so nothing there is open.
  if (!may(principal, gate.mode === 'local' ? 'read' : right)) {
    return isKnown(principal) ? send(response, 403, 'text/html', FORBIDDEN_PAGE) : gate.turnAway(response, url);
  }
  // Every change goes through the API and its rules, so there are no server actions to post to.
  if (request.method !== 'GET' && request.method !== 'HEAD') throw new HttpError(405, 'Pages are only read.');
  if (gate.mode === 'local' && /^\/(sign-in|join)$/.test(url.pathname)) return redirect(response, '/');

  // Loaded at the first visit, so that a server that only collects stays small.
  pages ??= loadPages();
  const render = await pages;
  const { mode, singleSignOn } = gate;
  const seen = await serviceFor(service, principal);
  const reads = { reader: may(principal, 'read') ? seen : null, limited: seen !== service };
  // Next must route the very path whose right was checked.
  request.url = url.pathname + url.search;
  // Loopback gains nothing from gzip.
  if (mode === 'local') delete request.headers['accept-encoding'];
  const nonce = randomBytes(16).toString('base64');
  // Next takes the nonce for its own scripts from the request.
  request.headers[POLICY_HEADER] = contentPolicy(nonce);
  response.setHeader(POLICY_HEADER, contentPolicy(nonce));
  const visit = {
    nonce,
    mode,
    principal,
    ...reads,
    url: gate.url,
    singleSignOn,
    findInvitation: service.findInvitation,
  };
  return duringVisit(visit, () => render(request, response));
}
