// Where a channel sends to, secrets included. Nothing here may reach an answer or a log whole.
import { isIP } from 'node:net';
import type { MailSettings } from '@/lib/core/answers';
import { bareHost } from '@/lib/core/hosts';

export type ChatTarget = { type: 'slack' | 'discord'; url: string };
export type WebhookTarget = { type: 'webhook'; url: string; secret: string };
export type MailTarget = { type: 'email'; password?: string } & MailSettings;
export type Target = ChatTarget | WebhookTarget | MailTarget;

export const hostOf = (target: Target): string =>
  target.type === 'email' ? target.host : bareHost(new URL(target.url).hostname);

/** Some services put a webhook's secret in its subdomain, so only the domain is shown. */
export function shownHost(url: URL): string {
  const labels = url.host.split('.');
  return labels.length <= 2 || isIP(bareHost(url.hostname)) ? url.host : `…${labels.slice(-2).join('.')}`;
}

export const shownServer = (target: Target): string =>
  target.type === 'email' ? `${target.host}:${target.port}` : shownHost(new URL(target.url));
