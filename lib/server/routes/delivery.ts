import { z } from 'zod';
import { DELIVERY_STATES, NOTICE_TOPICS } from '@/lib/core/notices';
import { channelChangeSchema, newChannelSchema } from '@/lib/delivery/channel-input';
import { choice, id, page, text } from '../params';
import { done, empty, type Routes, route } from './route';

const teamSchema = z.strictObject({ timeZone: z.string().max(64).nullable() });

const only = z.object({
  channel: text("Only this channel's, by its id."),
  state: choice(DELIVERY_STATES, 'Only those in this state.'),
  topic: choice(NOTICE_TOPICS, 'Only this topic.'),
});

export const DELIVERY_ROUTES: Routes = {
  'GET team': route({ summary: "The team's time zone", answer: (a) => a.TeamSettings }, ({ service }) =>
    service.team(),
  ),
  'PUT team': route(
    {
      summary: "Set the team's time zone",
      description: "Null goes back to the server's own.",
      body: teamSchema,
      answer: (a) => a.TeamSettings,
    },
    async ({ service, body }) => service.setTeamZone((await body()).timeZone),
  ),

  'GET channels': route({ summary: 'Where notifications go', answer: (a) => a.listOf(a.ChannelRow) }, ({ service }) =>
    service.channels(),
  ),
  'POST channels': route(
    { summary: 'Add a channel', body: newChannelSchema, answer: (a) => a.ChannelRow.optional() },
    async ({ service, uncheckedBody }) => service.addChannel(await uncheckedBody()),
  ),
  'PATCH channels': route(
    {
      summary: 'Change a channel',
      description: 'What is left out stays. A secret stays only while it would go where it went before.',
      params: { id },
      body: channelChangeSchema,
      answer: (a) => a.ChannelRow.optional(),
    },
    async ({ service, params, uncheckedBody }) => service.changeChannel(params.id, await uncheckedBody()),
  ),
  'DELETE channels': route(
    {
      summary: 'Remove a channel',
      description: 'Its log and its waiting messages go with it.',
      params: { id },
      answer: empty,
    },
    ({ service, params }) => service.removeChannel(params.id).then(done),
  ),
  'POST channels/test': route(
    { summary: 'Make one attempt at a test message', params: { id }, answer: (a) => a.DeliveryRow.optional() },
    ({ service, params }) => service.testChannel(params.id),
  ),

  'GET deliveries': route(
    {
      summary: 'The log of notifications',
      description: 'Newest first.',
      params: { ...only.shape, page },
      answer: (a) => a.listOf(a.DeliveryRow),
    },
    ({ service, params }) => {
      const { page, ...wanted } = params;
      return service.deliveries(wanted, page);
    },
  ),
  'POST deliveries/retry': route(
    { summary: 'Try a waiting or failed message now', params: { id }, answer: empty },
    ({ service, params }) => service.retryDelivery(params.id).then(done),
  ),
};
