// The words of notifications and their channels.
import type { Subscription } from './answers';

export const CHANNEL_TYPES = ['slack', 'discord', 'webhook', 'email'] as const;
export type ChannelType = (typeof CHANNEL_TYPES)[number];

/** Least severe first. */
export const NOTICE_SEVERITIES = ['info', 'warning', 'critical'] as const;
export type NoticeSeverity = (typeof NOTICE_SEVERITIES)[number];

export const NOTICE_TOPICS = ['alert', 'review', 'test'] as const;

export const DEFAULT_SUBSCRIPTION: Subscription = { alerts: 'info', kinds: [], resolved: false, review: true };

export const MAIL_SECURITIES = ['starttls', 'tls', 'none'] as const;

export const DELIVERY_STATES = ['pending', 'sent', 'failed'] as const;
export type DeliveryState = (typeof DELIVERY_STATES)[number];
