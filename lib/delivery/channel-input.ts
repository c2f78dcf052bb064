import { isIP } from 'node:net';
import { z } from 'zod';
import { UserError } from '@/lib/core/errors';
import { httpUrl, isLoopback } from '@/lib/core/hosts';
import { MAIL_SECURITIES, NOTICE_SEVERITIES } from '@/lib/core/notices';
import { printable } from '@/lib/core/text';
import type { MailTarget, Target } from './target';

const MOST_RECIPIENTS = 50;
const USUAL_PORTS = { starttls: 587, tls: 465, none: 25 };

const line = (most: number): z.ZodString =>
  z
    .string()
    .min(1, 'it is empty')
    .max(most, `it is over ${most} characters`)
    .refine((text) => printable(text) === text, 'it holds a control character');
const trimmed = (most: number): z.ZodType<string> => z.string().trim().pipe(line(most));

const url = trimmed(2048).refine(httpUrl, 'give a whole URL that starts with https://').optional();
const secret = trimmed(100)
  .refine(
    (text) => /^whsec_[A-Za-z0-9+/]{32,86}={0,2}$/.test(text),
    'give whsec_ followed by 24 to 64 random bytes in base64',
  )
  .optional();
const address = trimmed(254).pipe(
  z.email({ pattern: z.regexes.html5Email, error: 'give an address like name@example.com' }),
);
const host = trimmed(253).refine(
  (text) => isIP(text) > 0 || /^[\w.-]+$/.test(text),
  'give a host name or address, without a scheme or port',
);

const targetSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['slack', 'discord']), url }),
  z.strictObject({ type: z.literal('webhook'), url, secret }),
  z.strictObject({
    type: z.literal('email'),
    host,
    port: z.int().min(1).max(65_535).optional(),
    security: z.enum(MAIL_SECURITIES).default('starttls'),
    user: trimmed(256).optional(),
    password: line(1024).optional(),
    from: address,
    to: z.array(address).min(1, 'name a recipient').max(MOST_RECIPIENTS, `name at most ${MOST_RECIPIENTS} recipients`),
  }),
]);
type TargetInput = z.infer<typeof targetSchema>;

export const newChannelSchema = z.strictObject({
  name: trimmed(80),
  enabled: z.boolean().optional(),
  wants: z
    .strictObject({
      alerts: z.enum([...NOTICE_SEVERITIES, 'none']),
      kinds: z.array(line(64)).max(64),
      resolved: z.boolean(),
      review: z.boolean(),
    })
    .partial()
    .optional(),
  target: targetSchema,
});
export const channelChangeSchema = newChannelSchema.partial();

function missing(what: string, stored: unknown): never {
  throw new UserError(stored ? `The destination changed, so enter the ${what} again.` : `Enter the ${what}.`);
}

function completeMail(input: Extract<TargetInput, { type: 'email' }>, stored: MailTarget | undefined): MailTarget {
  const mail = { ...input, port: input.port ?? USUAL_PORTS[input.security] };
  if (!mail.user) return mail.password ? missing('user name that goes with the password', undefined) : mail;
  if (mail.security === 'none' && !isLoopback(mail.host)) {
    throw new UserError('The password would cross the network unencrypted. Choose STARTTLS or TLS.');
  }
  const same = (['host', 'port', 'security', 'user'] as const).every((field) => stored?.[field] === mail[field]);
  const kept = same ? stored?.password : undefined;
  return { ...mail, password: mail.password ?? kept ?? missing('password', stored?.password) };
}

/** Fills in the secrets that an edit left out, but only while they would go where they went before. */
export function completeTarget(input: TargetInput, stored?: Target): Target {
  if (stored && stored.type !== input.type) throw new UserError('A channel keeps its type. Add a new one instead.');
  if (input.type === 'email') return completeMail(input, stored?.type === 'email' ? stored : undefined);
  const url = input.url ?? (stored && 'url' in stored ? stored.url : missing('webhook URL', undefined));
  if (input.type !== 'webhook') return { type: input.type, url };
  const same = stored?.type === 'webhook' && new URL(stored.url).origin === new URL(url).origin;
  return { type: 'webhook', url, secret: input.secret ?? (same ? stored.secret : missing('signing key', stored)) };
}
