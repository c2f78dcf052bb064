// better-auth keeps the passwords, the signed-in browsers and the single sign-on. Who may have an account is ours.
import { type BetterAuthOptions, betterAuth } from 'better-auth';
import { drizzleAdapter } from 'better-auth/adapters/drizzle';
import { APIError } from 'better-auth/api';
import { genericOAuth } from 'better-auth/plugins/generic-oauth';
import type { Db } from '@/db/client';
import { credentials, logins, signingSecret, users, verifications } from '@/db/schema';
import { LEAST_PASSWORD_CHARS, MOST_PASSWORD_CHARS, type Principal, ROLE_RIGHTS } from '@/lib/core/access';
import { audited } from '@/lib/members/audit';
import { takeInvitationOf } from '@/lib/members/joining';
import { newSecret } from '@/lib/members/secrets';
import type { SingleSignOn } from './single-sign-on';

export const SSO_PROVIDER = 'oidc';
const NEEDS_PROVIDER = /^\/api\/auth\/(sign-in\/social$|callback\/)/;
const LOGIN_SECONDS = 30 * 86_400;

export interface Auth {
  handle(request: Request): Promise<Response>;
  identify(cookie: string): Promise<Principal | null>;
}

export interface AuthSettings {
  url: string;
  singleSignOn: SingleSignOn | null;
  log(message: string): void;
}

async function sharedSecret(db: Db): Promise<string> {
  await db.insert(signingSecret).values({ id: 1, secret: newSecret() }).onConflictDoNothing();
  const [{ secret }] = (await db.select().from(signingSecret)) as [{ id: number; secret: string }];
  return secret;
}

function providerOf({ issuer, clientId, clientSecret, trustEmail }: SingleSignOn): ReturnType<typeof genericOAuth> {
  const provider = {
    providerId: SSO_PROVIDER,
    discoveryUrl: `${issuer}/.well-known/openid-configuration`,
    clientId,
    clientSecret,
    scopes: ['openid', 'email', 'profile'],
    requireIdTokenVerification: true,
    disableProviderLogout: true,
  };
  return genericOAuth({
    config: [
      {
        ...provider,
        mapProfileToUser: ({ email }) => ({ name: email ?? '', ...(trustEmail && { emailVerified: true }) }),
      },
    ],
  });
}

/** Only single sign-on comes this way. It needs an invitation for an address that the provider has verified. */
function onlyInvited(db: Db): BetterAuthOptions['databaseHooks'] {
  const admit = async ({
    email,
    emailVerified,
  }: {
    email: string;
    emailVerified: boolean;
  }): Promise<{ data: object }> => {
    const invitation = emailVerified ? await takeInvitationOf(db, email) : undefined;
    if (invitation) return { data: { role: invitation.role, person: invitation.person } };
    const code = emailVerified ? 'not_invited' : 'email_unverified';
    throw new APIError('FORBIDDEN', { code, message: code });
  };
  return {
    user: {
      create: { before: (user) => audited(db, { actor: user.email, action: 'join', given: {} }, () => admit(user)) },
    },
  };
}

export async function startAuth(db: Db, { url, singleSignOn, log }: AuthSettings): Promise<Auth> {
  const ours = { type: 'string', input: false, required: false } as const;
  // Another application's settings would outrank ours: its secret, its trusted origins and the library's telemetry.
  for (const name of Object.keys(process.env)) if (name.startsWith('BETTER_AUTH_')) delete process.env[name];
  const options = {
    baseURL: url,
    secret: await sharedSecret(db),
    database: drizzleAdapter(db, {
      provider: 'pg',
      schema: { user: users, session: logins, account: credentials, verification: verifications },
    }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: LEAST_PASSWORD_CHARS,
      maxPasswordLength: MOST_PASSWORD_CHARS,
    },
    user: { additionalFields: { role: ours, person: ours } },
    session: { expiresIn: LOGIN_SECONDS, disableSessionRefresh: true },
    account: { encryptOAuthTokens: true },
    databaseHooks: onlyInvited(db),
    // Left to itself it prints a failed statement whole, with the token or password hash in it.
    onAPIError: { errorURL: '/sign-in', throw: true },
    advanced: { cookiePrefix: 'harnessmeter', useSecureCookies: url.startsWith('https:'), disableOriginCheck: false },
    // Its own limits go by a header that a sender can set. See `SignInLimits`.
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    logger: { level: 'error', log: (_level, message) => log(`Sign-in: ${message}`) },
  } satisfies BetterAuthOptions;
  const auth = betterAuth(options);
  // An instance answers nothing until its provider has, so passwords and logins have one without.
  const federated = singleSignOn ? betterAuth({ ...options, plugins: [providerOf(singleSignOn)] }) : auth;
  return {
    handle: (request) => (NEEDS_PROVIDER.test(new URL(request.url).pathname) ? federated : auth).handler(request),
    async identify(cookie) {
      const login = await auth.api.getSession({ headers: new Headers({ cookie }) });
      if (!login) return null;
      const { id, email, role, person } = login.user as unknown as typeof users.$inferSelect;
      return { name: email, rights: ROLE_RIGHTS[role], user: { id, role, person }, key: null };
    },
  };
}
