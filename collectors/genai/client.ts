import type { Client } from '../client';
import { text } from '../fields';
import { CLIENT } from './places';
import { readSpan } from './spans';
import { readUsageRecord } from './usage-record';

export const homeMade: Client = {
  name: CLIENT,
  telemetry: {
    // Our own telemetry can come back by way of a collector. Storing it would make more of it.
    owns: ({ resource }) => resource['service.name'] !== 'harnessmeter',
    readSpan,
    // These events hold messages, or restate a span.
    readLog: (_context, { eventName, attributes }) =>
      (text(attributes['event.name']) || eventName).startsWith('gen_ai.'),
  },
  readUsageRecord,
};
