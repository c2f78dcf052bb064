import { z } from 'zod';
import type { Document } from '../document';
import {
  CHANNEL_TYPES,
  DELIVERY_STATES,
  type DeliveryState,
  MAIL_SECURITIES,
  NOTICE_SEVERITIES,
  NOTICE_TOPICS,
  type NoticeSeverity,
} from '../notices';
import type { Page } from '../query';
import { instant, type List } from './parts';

export type { ChannelType, DeliveryState, NoticeSeverity } from '../notices';

/** Something to tell people. Every string is plain text: each channel escapes it in its own way. */
export interface Notice {
  /** Names this one notification. A second notice with the same key is dropped. */
  key: string;
  topic: (typeof NOTICE_TOPICS)[number];
  /** An alert's kind. */
  kind?: string;
  severity: NoticeSeverity;
  /** The alert has ended. */
  resolved?: boolean;
  title: string;
  /** What happened, in a sentence or two. */
  text: string;
  /** What it cost. Null when unknown, and left out where cost has no meaning. */
  costUsd?: number | null;
  facts?: { label: string; value: string }[];
  /** The page with the evidence, such as `/sessions/ID`. */
  path: string;
  /** Passed to signed webhooks as it is. */
  data?: object;
  /** A longer message, shown in place of the text and facts. */
  document?: Document;
}

export const Subscription = z
  .object({
    alerts: z.enum([...NOTICE_SEVERITIES, 'none']).describe('The least severe alert that it gets.'),
    kinds: z.array(z.string()).describe('Only alerts of these kinds. Empty means all.'),
    resolved: z.boolean().describe('Also when an alert ends.'),
    review: z.boolean(),
  })
  .describe('Which notices a channel gets.');
export type Subscription = z.infer<typeof Subscription>;

export const MailSettings = z.object({
  host: z.string(),
  port: z.int(),
  security: z.enum(MAIL_SECURITIES),
  user: z.string().optional(),
  from: z.string(),
  to: z.array(z.string()),
});
export type MailSettings = z.infer<typeof MailSettings>;

export const ChannelRow = z
  .object({
    id: z.string(),
    name: z.string(),
    type: z.enum(CHANNEL_TYPES),
    enabled: z.boolean(),
    wants: Subscription,
    destination: z.string().describe('Enough of the address to recognise it.'),
    mail: MailSettings.nullable(),
    pending: z.int(),
    last: z
      .object({ at: instant, state: z.enum(DELIVERY_STATES), problem: z.string().nullable() })
      .nullable()
      .describe('The latest attempt.'),
  })
  .describe('A channel without its secrets.');
export type ChannelRow = z.infer<typeof ChannelRow>;

export const DeliveryRow = z.object({
  id: z.string(),
  channel: z.string(),
  channelName: z.string(),
  topic: z.enum(NOTICE_TOPICS),
  title: z.string(),
  path: z.string(),
  state: z.enum(DELIVERY_STATES),
  attempts: z.int(),
  createdAt: instant,
  triedAt: instant.nullable(),
  nextAt: instant.nullable(),
  problem: z.string().nullable().describe('Why the latest attempt failed, or which recipients it missed.'),
});
export type DeliveryRow = z.infer<typeof DeliveryRow>;

export const TeamSettings = z.object({
  timeZone: z.string().describe('The zone of budgets and the weekly review.'),
  chosen: z.boolean().describe("False while it is only the server's own zone."),
});
export type TeamSettings = z.infer<typeof TeamSettings>;

export interface DeliveryReads {
  team(): Promise<TeamSettings>;
  channels(): Promise<List<ChannelRow>>;
  /** Newest first. */
  deliveries(
    only: { channel?: string; state?: DeliveryState; topic?: Notice['topic'] },
    page?: Page,
  ): Promise<List<DeliveryRow>>;
}
