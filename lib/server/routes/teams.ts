import { z } from 'zod';
import { newViewSchema, viewChangeSchema } from '@/lib/team-views/saved-views';
import { id, query } from '../params';
import { done, empty, type Routes, route } from './route';

const privacySchema = z.strictObject({ limitPersonFigures: z.boolean() });

export const TEAM_VIEW_ROUTES: Routes = {
  'GET privacy': route({ summary: 'Whether per-person figures are limited', answer: (a) => a.Privacy }, ({ service }) =>
    service.privacy(),
  ),
  'PUT privacy': route(
    { summary: 'Limit per-person figures, or lift the limit', body: privacySchema, answer: (a) => a.Privacy },
    async ({ service, body }) => {
      await service.setPrivacy(await body());
      return service.privacy();
    },
  ),

  'GET quiet': route(
    {
      summary: 'Machines and people that have gone quiet',
      description: 'As of now. Only the person and team filters narrow it.',
      params: { query },
      answer: (a) => a.Quiet,
    },
    ({ service, params }) => service.quiet(params.query),
  ),

  'GET views': route(
    { summary: 'Your saved views, and the shared ones', answer: (a) => a.rowsOf(a.SavedView) },
    async ({ service, principal }) => ({ rows: await service.savedViews(principal) }),
  ),
  'POST views': route(
    { summary: 'Save a view', body: newViewSchema, answer: () => z.object({ id: z.string(), link: z.string() }) },
    async ({ service, principal, uncheckedBody }) => service.saveView(principal, await uncheckedBody()),
  ),
  'PATCH views': route(
    { summary: 'Rename or share a view', params: { id }, body: viewChangeSchema, answer: empty },
    async ({ service, principal, params, uncheckedBody }) =>
      service.changeView(principal, params.id, await uncheckedBody()).then(done),
  ),
  'DELETE views': route({ summary: 'Remove a view', params: { id }, answer: empty }, ({ service, principal, params }) =>
    service.removeView(principal, params.id).then(done),
  ),
};
