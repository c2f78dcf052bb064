import { describeSession } from '../builders';
import type { TelemetryAdapter } from '../client';
import { name, text, time } from '../fields';
import { Skip } from '../format';
import { LOG_READERS } from './log-events';
import { CLIENT } from './sessions';

const SERVICE = 'gemini-cli';

export const telemetry: TelemetryAdapter = {
  // `OTEL_SERVICE_NAME` can rename the service, but not the scope.
  owns: ({ resource, scope }) => scope.name === SERVICE || resource['service.name'] === SERVICE,

  readLog(context, log) {
    const { attributes, resource } = log;
    const read = LOG_READERS.get(text(attributes['event.name']) || log.eventName);
    if (!read) return true;
    // The resource keeps the id that the process started with, also after `/clear` or `/resume`.
    const session = name(attributes['session.id']) ?? name(resource['session.id']);
    if (!session) throw new Skip('a record without a session');
    const stamp = attributes['event.timestamp'];
    read({ context, attributes, resource, session, at: stamp ? time(stamp) : log.at });
    describeSession(context, CLIENT, session);
    return true;
  },

  // Its spans restate its logs. Those of the HTTP library that it instruments are not about agents.
  readSpan: (_context, { scope }) => scope.name === SERVICE,
};
