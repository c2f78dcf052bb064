// Follows Standard Webhooks 1.0, so that its libraries can verify what we send.
import { createHmac } from 'node:crypto';
import { instant } from '@/lib/core/instants';
import type { Message } from '../message';

export function webhookBody({ notice, createdAt, base }: Message): object {
  const { topic, resolved, path, data, document: _shown, ...rest } = notice;
  const type = { alert: resolved ? 'alert.resolved' : 'alert.firing', review: 'review.weekly', test: 'channel.test' };
  const timestamp = instant(createdAt);
  return { type: type[topic], timestamp, data: { ...rest, url: base + path, details: data } };
}

export function signatureHeaders(secret: string, id: string, body: string, now: number): Record<string, string> {
  const timestamp = `${Math.floor(now / 1000)}`;
  const key = Buffer.from(secret.replace(/^whsec_/, ''), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` };
}
