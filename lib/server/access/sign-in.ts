// The few routes under /api/auth/ that team mode offers. The library has many more, and none of those is reachable.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { hashPassword } from 'better-auth/crypto';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import type { Db } from '@/db/client';
import { type Auth, SSO_PROVIDER } from '@/lib/auth/auth';
import { SignInLimits } from '@/lib/auth/sign-in-limits';
import { UserError } from '@/lib/core/errors';
import { countOf } from '@/lib/core/format';
import { validate } from '@/lib/core/validate';
import { audited } from '@/lib/members/audit';
import { joiningSchema } from '@/lib/members/inputs';
import { findInvitation } from '@/lib/members/invitations';
import { join, LINK_SPENT } from '@/lib/members/joining';
import { readJson } from '../body';
import { HttpError, redirect, sendJson } from '../http';
import { type Declaration, done, empty } from '../routes/route';
import type { Gate } from './gate';

export const PREFIX = '/api/auth/';
export const MOST_SIGN_IN_BYTES = 8192;

const signInSchema = z.object({ email: z.string().trim().toLowerCase(), password: z.string() });
const passwordSchema = z.object({ currentPassword: z.string(), newPassword: joiningSchema.shape.password });
const ssoSchema = z.object({ next: z.string().default('/') });

export interface Site {
  url: string;
  /** Whether a proxy may stand in front. Without one, a private address is somebody on the office network. */
  proxied: boolean;
}

/** A proxy on a private network is believed about the last hop. IPv6 users have a whole /64 each. */
export function addressOf({ socket, headers }: IncomingMessage, proxied: boolean): string {
  const peer = ipaddr.process(socket.remoteAddress ?? '::');
  const relayed = String(headers['x-forwarded-for']).split(',').at(-1)?.trim() ?? '';
  const address = proxied && peer.range() !== 'unicast' && ipaddr.isValid(relayed) ? ipaddr.process(relayed) : peer;
  return address.toByteArray().slice(0, 8).join('.');
}

class Exchange {
  readonly auth: Auth;
  readonly limits: SignInLimits;
  readonly base: string;
  readonly address: string;
  readonly request: IncomingMessage;
  readonly response: ServerResponse;

  constructor(auth: Auth, limits: SignInLimits, { url, proxied }: Site, response: ServerResponse) {
    [this.auth, this.limits, this.base, this.request, this.response] = [auth, limits, url, response.req, response];
    this.address = addressOf(this.request, proxied);
  }

  async body<Value>(schema: z.ZodType<Value>): Promise<Value> {
    return validate(schema, await readJson(this.request, MOST_SIGN_IN_BYTES));
  }

  /** Calls the library, and passes its cookies on. The request's origin has been checked already. */
  async call(path: string, body?: object): Promise<Response> {
    const headers = {
      cookie: this.request.headers.cookie ?? '',
      origin: this.base,
      'content-type': 'application/json',
    };
    const init = { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) };
    const answer = await this.auth.handle(new Request(this.base + PREFIX + path, init));
    this.response.setHeader('set-cookie', answer.headers.getSetCookie());
    if (answer.status >= 500) throw new Error('Signing in failed on the server. Try again.');
    return answer;
  }

  /** Makes a call that tests the account's password, within the limits on guessing. */
  async guess(account: string, path: string, body: object, whenWrong: string): Promise<void> {
    const { address } = this;
    const waitSeconds = await this.limits.attempt(address, account);
    if (waitSeconds > 0) {
      this.response.setHeader('retry-after', waitSeconds);
      throw new HttpError(429, `Too many attempts. Try again in ${countOf(Math.ceil(waitSeconds / 60), 'minute')}.`);
    }
    if (!(await this.call(path, body)).ok) throw new HttpError(401, whenWrong);
    await this.limits.forgive(address, account);
  }
}

async function signIn(exchange: Exchange): Promise<object> {
  const given = await exchange.body(signInSchema);
  await exchange.guess(given.email, 'sign-in/email', given, 'The address or the password is wrong.');
  return {};
}

async function acceptLink(exchange: Exchange, db: Db): Promise<object> {
  const { password, ...given } = await exchange.body(joiningSchema);
  // Hashing is slow by design, so it waits until the link is known to be good.
  const invited = await findInvitation(db, given.invitation);
  if (!invited) throw new UserError(LINK_SPENT);
  const action = {
    actor: invited.email ?? given.email ?? '',
    action: 'join',
    given: { kind: invited.kind, role: invited.role },
  };
  const hash = await hashPassword(password);
  const email = await audited(db, action, () => join(db, given, hash));
  await exchange.limits.reset(exchange.address, email);
  await exchange.call('sign-in/email', { email, password });
  return {};
}

const signOut = (exchange: Exchange): Promise<object> => exchange.call('sign-out', {}).then(done);

async function changePassword(exchange: Exchange): Promise<object> {
  const user = await exchange.auth.identify(exchange.request.headers.cookie ?? '');
  if (!user) throw new HttpError(401, 'Sign in first.');
  const change = { ...(await exchange.body(passwordSchema)), revokeOtherSessions: true };
  await exchange.guess(user.name, 'change-password', change, 'The current password is wrong.');
  return {};
}

async function startSingleSignOn(exchange: Exchange): Promise<object> {
  const { next } = await exchange.body(ssoSchema);
  const answer = await exchange.call('sign-in/social', {
    provider: SSO_PROVIDER,
    callbackURL: next,
    errorCallbackURL: '/sign-in',
  });
  if (!answer.ok) throw new UserError("Single sign-on could not start. The server's log says why.");
  return { url: ((await answer.json()) as { url: string }).url };
}

interface Post extends Declaration {
  run(exchange: Exchange, db: Db): Promise<object>;
}

const GUESSED = { 401: 'The password is wrong, or nobody is signed in.' };
const description = 'On a team server only. It sets or clears the cookie of a login.';

export const SIGN_IN_POSTS = new Map<string, Post>(
  Object.entries({
    'sign-in': { summary: 'Sign in', description, body: signInSchema, answer: empty, errors: GUESSED, run: signIn },
    join: {
      summary: 'Accept an invitation or a recovery link',
      description,
      body: joiningSchema,
      answer: empty,
      run: acceptLink,
    },
    'sign-out': { summary: 'Sign out', description, answer: empty, run: signOut },
    password: {
      summary: 'Change your password, and end your other logins',
      description,
      body: passwordSchema,
      answer: empty,
      errors: GUESSED,
      run: changePassword,
    },
    sso: {
      summary: 'Start single sign-on',
      description: `On a team server only. The provider sends the browser back to ${PREFIX}callback/${SSO_PROVIDER}.`,
      body: ssoSchema,
      answer: () => z.object({ url: z.string() }),
      run: startSingleSignOn,
    },
  }),
);

export function signInRoutes(db: Db, auth: Auth, site: Site): Gate['answerSignIn'] {
  const limits = new SignInLimits(db);
  return async (request, response, { pathname, search }) => {
    const name = pathname.slice(PREFIX.length);
    const post = request.method === 'POST' ? SIGN_IN_POSTS.get(name) : undefined;
    const returns = request.method === 'GET' && name === `callback/${SSO_PROVIDER}`;
    if (!pathname.startsWith(PREFIX) || !(post || returns)) return false;
    const exchange = new Exchange(auth, limits, site, response);
    if (post) sendJson(response, 200, await post.run(exchange, db));
    else redirect(response, (await exchange.call(name + search)).headers.get('location') ?? '/sign-in');
    return true;
  };
}
