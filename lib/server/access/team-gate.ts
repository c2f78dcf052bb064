import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Db } from '@/db/client';
import { type AuthSettings, startAuth } from '@/lib/auth/auth';
import { ANONYMOUS, OPERATOR } from '@/lib/core/access';
import { isLoopback } from '@/lib/core/hosts';
import { identifyKey } from '@/lib/members/keys';
import { HttpError, redirect } from '../http';
import { bearerOf, isSecret, refuseForeignWrite } from './checks';
import type { Caller, Gate } from './gate';
import { type Site, signInRoutes } from './sign-in';

const REFUSED_KEYS = {
  unknown: 'This server does not know that key. Make one under Settings, Account.',
  revoked: 'That key was revoked. Make a new one under Settings, Account.',
};

/** The token may lie in a browser's history from local mode, so it is good only for commands on this machine. */
function isOnThisMachine({ headers, socket }: Caller): boolean {
  const address = socket?.remoteAddress ?? '';
  const relayed = headers.forwarded ?? headers['x-forwarded-for'] ?? headers['x-real-ip'];
  return relayed === undefined && (isLoopback(address) || address === socket?.localAddress);
}

/** Everything but health and signing in needs a login or a key. */
export async function openTeamGate(db: Db, token: string, settings: AuthSettings & Site): Promise<Gate> {
  const auth = await startAuth(db, settings);
  const { url } = settings;
  return {
    mode: 'team',
    url,
    singleSignOn: settings.singleSignOn?.name ?? null,
    howToSignIn: `Sign in at ${url}, or send a key as "Authorization: Bearer …".`,
    checkOrigin: (request: IncomingMessage) => refuseForeignWrite(request, [url, `http://${request.headers.host}`]),
    answerSignIn: signInRoutes(db, auth, settings),
    browserLink: () => `${url}/`,

    async identify(caller) {
      const bearer = bearerOf(caller);
      const { cookie } = caller.headers;
      if (!bearer) return (cookie && (await auth.identify(cookie))) || ANONYMOUS;
      if (isSecret(bearer, token) && isOnThisMachine(caller)) return OPERATOR;
      const found = await identifyKey(db, bearer);
      if (typeof found === 'string') throw new HttpError(401, REFUSED_KEYS[found]);
      return found;
    },

    turnAway(response: ServerResponse, { pathname, searchParams }: URL) {
      for (const name of ['_rsc', 'token']) searchParams.delete(name);
      const next = searchParams.size > 0 ? `${pathname}?${searchParams}` : pathname;
      redirect(response, next === '/' ? '/sign-in' : `/sign-in?${new URLSearchParams({ next })}`);
    },
  };
}
