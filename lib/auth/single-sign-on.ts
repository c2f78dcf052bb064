import { UserError } from '@/lib/core/errors';
import { httpUrl } from '@/lib/core/hosts';

export interface SingleSignOn {
  name: string;
  issuer: string;
  clientId: string;
  clientSecret: string | undefined;
  /** For a provider that owns its addresses but does not say `email_verified`, as Microsoft Entra ID. */
  trustEmail: boolean;
}

export function singleSignOnFrom(env: Record<string, string | undefined>): SingleSignOn | null {
  const setting = (name: string): string | undefined => env[`HARNESSMETER_OIDC_${name}`]?.trim() || undefined;
  const [issuer, clientId] = [setting('ISSUER'), setting('CLIENT_ID')];
  if (!issuer && !clientId) return null;
  if (!issuer || !clientId || !httpUrl(issuer)) {
    throw new UserError(
      'Single sign-on needs both HARNESSMETER_OIDC_ISSUER, as a URL, and HARNESSMETER_OIDC_CLIENT_ID.',
    );
  }
  return {
    name: setting('NAME') ?? 'single sign-on',
    issuer: issuer.replace(/\/$/, ''),
    clientId,
    clientSecret: setting('CLIENT_SECRET'),
    trustEmail: /^(1|true|yes)$/i.test(setting('TRUST_EMAIL') ?? ''),
  };
}
