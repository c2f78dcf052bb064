import { z } from 'zod';
import { KEY_SCOPES, ROLES } from '../access';
import type { Page } from '../query';
import { instant, type List } from './parts';

export const PersonRow = z
  .object({
    person: z.string().describe('Their name in the data.'),
    team: z.string().nullable(),
    email: z.string().nullable(),
    role: z.enum(ROLES).nullable(),
    sessions: z.int(),
  })
  .describe('Somebody with an account, with data, or both.');
export type PersonRow = z.infer<typeof PersonRow>;

export const InvitationKind = z.enum(['first-admin', 'invitation', 'recovery']);
export type InvitationKind = z.infer<typeof InvitationKind>;

export const Invited = z.object({
  kind: InvitationKind,
  email: z.string().nullable().describe('Null for the first admin, who chooses it.'),
  role: z.enum(ROLES),
  person: z.string().nullable(),
});
export type Invited = z.infer<typeof Invited>;

export const InvitationRow = Invited.extend({ id: z.string(), team: z.string().nullable(), expiresAt: instant });
export type InvitationRow = z.infer<typeof InvitationRow>;

export const KeyRow = z.object({
  id: z.string(),
  name: z.string(),
  scope: z.enum(KEY_SCOPES),
  person: z.string().nullable().describe('Null for a shared key.'),
  endsWith: z.string().describe('Its last characters. The rest is not stored.'),
  createdAt: instant,
  lastUsedAt: instant.nullable().describe('To the minute.'),
  revokedAt: instant.nullable(),
});
export type KeyRow = z.infer<typeof KeyRow>;

export const AuditRow = z.object({
  at: instant,
  actor: z.string(),
  action: z.string().describe('A route, such as `POST keys`, or `sign in` or `join`.'),
  detail: z.string().describe('The names and choices in the request. Never a secret.'),
  succeeded: z.boolean().nullable().describe('Null if the server stopped before it was known.'),
});
export type AuditRow = z.infer<typeof AuditRow>;

export interface MemberReads {
  people(): Promise<PersonRow[]>;
  /** Those still open. */
  invitations(): Promise<InvitationRow[]>;
  /** One account's keys, or with null everybody's and the shared ones. */
  keys(user: string | null): Promise<KeyRow[]>;
  /** Newest first. */
  audit(page?: Page): Promise<List<AuditRow>>;
}
