import { z } from 'zod';
import { may } from '@/lib/core/access';
import { invitationSchema, newKeySchema, personChangeSchema, recoverySchema } from '@/lib/members/inputs';
import { id, page, requiredText } from '../params';
import { done, empty, type Routes, route } from './route';

const link = (): z.ZodType<{ path: string }> =>
  z.object({ path: z.string().describe('The link, which works once, without the address of the server.') });

export const MEMBER_ROUTES: Routes = {
  'GET people': route(
    { summary: 'Everybody with an account or with data', answer: (a) => a.rowsOf(a.PersonRow) },
    async ({ service }) => ({ rows: await service.people() }),
  ),
  'PATCH people': route(
    { summary: "Change a person's team or role", body: personChangeSchema, answer: empty },
    async ({ service, body }) => service.changePerson(await body()).then(done),
  ),
  'DELETE accounts': route(
    {
      summary: 'Remove an account',
      description: 'Its data stays.',
      params: { email: requiredText('Its address.') },
      answer: empty,
    },
    ({ service, params }) => service.removeAccount(params.email).then(done),
  ),

  'GET invitations': route(
    { summary: 'The invitations that are still open', answer: (a) => a.rowsOf(a.InvitationRow) },
    async ({ service }) => ({ rows: await service.invitations() }),
  ),
  'POST invitations': route(
    { summary: 'Invite somebody', body: invitationSchema, answer: link },
    async ({ service, body }) => ({ path: await service.invite(await body()) }),
  ),
  'DELETE invitations': route(
    { summary: 'Withdraw an invitation', params: { id }, answer: empty },
    ({ service, params }) => service.withdrawInvitation(params.id).then(done),
  ),
  'POST recoveries': route(
    { summary: 'Make a link that sets a new password', body: recoverySchema, answer: link },
    async ({ service, body }) => ({ path: await service.recover(await body()) }),
  ),

  'GET keys': route(
    {
      summary: 'Your keys',
      description: "An admin gets everybody's, and the shared ones.",
      answer: (a) => a.rowsOf(a.KeyRow),
    },
    async ({ service, principal }) => ({
      rows: await service.keys(may(principal, 'admin') ? null : (principal.user?.id ?? '')),
    }),
  ),
  'POST keys': route(
    {
      summary: 'Make a key',
      body: newKeySchema,
      answer: () => z.object({ id: z.string(), key: z.string().describe('It is shown only here.') }),
    },
    async ({ service, principal, body }) => service.createKey(principal, await body()),
  ),
  'DELETE keys': route({ summary: 'Revoke a key', params: { id }, answer: empty }, ({ service, principal, params }) =>
    service.revokeKey(principal, params.id).then(done),
  ),

  'GET audit': route(
    {
      summary: 'Who changed what',
      description: 'Newest first.',
      params: { page },
      answer: (a) => a.listOf(a.AuditRow),
    },
    ({ service, params }) => service.audit(params.page),
  ),
};
