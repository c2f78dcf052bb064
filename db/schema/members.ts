import { boolean, index, text } from 'drizzle-orm/pg-core';
import type { KeyScope, Role } from '@/lib/core/access';
import type { InvitationKind } from '@/lib/core/answers';
import { label, schema, wide } from './columns';

/** A person is in one team at most, so that teams add up to the whole. They need no account. */
export const memberships = schema.table('memberships', { person: label().primaryKey(), team: label().notNull() });

/** Where earlier work stays, of those who moved while per-person figures were limited. */
export const formerTeams = schema.table('former_teams', {
  person: label().primaryKey(),
  /** Oldest first. Null stands for no team. */
  teams: text().array().$type<(string | null)[]>().notNull(),
  /** When each of those memberships ended. */
  ends: wide().array().notNull(),
});

/** A one-time link. It is deleted when used. */
export const invitations = schema.table('invitations', {
  id: label().primaryKey(),
  hash: label().notNull().unique(),
  kind: label().$type<InvitationKind>().notNull(),
  email: text(),
  role: label().$type<Role>().notNull(),
  person: label(),
  team: label(),
  expiresAt: wide().notNull(),
});

export const keys = schema.table('keys', {
  id: label().primaryKey(),
  hash: label().notNull().unique(),
  endsWith: label().notNull(),
  name: label().notNull(),
  scope: label().$type<KeyScope>().notNull(),
  /** Null for a shared key. */
  userId: text(),
  createdAt: wide().notNull(),
  lastUsedAt: wide(),
  revokedAt: wide(),
});

export const auditLog = schema.table(
  'audit_log',
  {
    id: label().primaryKey(),
    at: wide().notNull(),
    actor: label().notNull(),
    action: label().notNull(),
    detail: text().notNull(),
    succeeded: boolean(),
  },
  (table) => [index().on(table.at)],
);
