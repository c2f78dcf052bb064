import type { Principal } from '@/lib/core/access';
import type { Invited, MemberReads } from '@/lib/core/answers';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { type Action, audited, readAudit } from './audit';
import type { NewInvitation, NewKey, PersonChange, Recovery } from './inputs';
import { findInvitation, invite, inviteFirstAdmin, readInvitations, recover, withdrawInvitation } from './invitations';
import { createKey, identifyKey, readKeys, revokeKey } from './keys';
import { changePerson, readPeople, removeAccount } from './people';

/** A link is given as its path. */
interface MemberActions {
  inviteFirstAdmin(person: string | null): Promise<string | null>;
  invite(invitation: NewInvitation): Promise<string>;
  recover(recovery: Recovery): Promise<string>;
  findInvitation(secret: string): Promise<Invited | null>;
  withdrawInvitation(id: string): Promise<void>;
  changePerson(change: PersonChange): Promise<void>;
  removeAccount(email: string): Promise<void>;
  createKey(by: Principal, key: NewKey): Promise<{ id: string; key: string }>;
  revokeKey(by: Principal, id: string): Promise<void>;
  identifyKey(secret: string): Promise<Principal | 'unknown' | 'revoked'>;
  audited<Result>(action: Action, work: () => Promise<Result>): Promise<Result>;
}

export function membersFeature({ db }: FeatureContext): Feature<MemberReads & MemberActions> {
  return {
    methods: {
      people: () => readPeople(db),
      invitations: () => readInvitations(db),
      keys: (user) => readKeys(db, user),
      audit: (page) => readAudit(db, page),
      inviteFirstAdmin: (person) => inviteFirstAdmin(db, person),
      invite: (invitation) => invite(db, invitation),
      recover: (recovery) => recover(db, recovery),
      findInvitation: (secret) => findInvitation(db, secret),
      withdrawInvitation: (id) => withdrawInvitation(db, id),
      changePerson: (change) => changePerson(db, change),
      removeAccount: (email) => removeAccount(db, email),
      createKey: (by, key) => createKey(db, by, key),
      revokeKey: (by, id) => revokeKey(db, by, id),
      identifyKey: (secret) => identifyKey(db, secret),
      audited: (action, work) => audited(db, action, work),
    },
  };
}
