import { z } from 'zod';
import { ATTRIBUTES } from '@/lib/core/dimensions';
import { parseReviewQuery } from '@/lib/core/review/query';
import { scheduleChangeSchema } from '@/lib/review/schedule';
import { filtersOf, group, text } from '../params';
import { type Routes, route } from './route';

const reviewed = group(
  {
    week: text('Such as `2026-W52`. By default the last whole week, or the nearest one with usage.'),
    tz: text("The zone in which days are cut. The team's by default."),
    ...filtersOf(ATTRIBUTES),
  },
  parseReviewQuery,
);

export const REVIEW_ROUTES: Routes = {
  'GET review': route(
    { summary: 'The weekly cost review', params: { reviewed }, answer: (a) => a.Review },
    ({ service, params }) => service.review(params.reviewed),
  ),
  'POST review/send': route(
    {
      summary: 'Send a review now, to the channels that take it',
      params: { reviewed },
      answer: () => z.object({ channels: z.int() }),
    },
    ({ service, params }) => service.sendReview(params.reviewed),
  ),
  'GET review/schedule': route(
    { summary: 'When the review is sent', answer: (a) => a.ScheduledReview },
    ({ service }) => service.reviewSchedule(),
  ),
  'PATCH review/schedule': route(
    {
      summary: 'Change when the review is sent',
      description: "Monday is 1, and the time is in the team's zone.",
      body: scheduleChangeSchema,
      answer: (a) => a.ScheduledReview,
    },
    async ({ service, uncheckedBody }) => service.changeReviewSchedule(await uncheckedBody()),
  ),
};
