import { UserError } from '@/lib/core/errors';
import { tracesUrl } from '@/lib/otel/traces-url';
import type { Service } from '@/lib/service/service';
import { isSameServer } from './same-server';

export interface OwnTelemetry {
  /** The same service, with a span around each call. */
  observe(service: Service): Service;
  /** Sends what is waiting. Never rejects. */
  stop(): Promise<void>;
}

const OFF: OwnTelemetry = { observe: (service) => service, stop: async () => {} };

/** Unless `HARNESSMETER_OTEL_ENDPOINT` is set, this does nothing and loads no part of OpenTelemetry. */
export async function startOwnTelemetry(
  env: Record<string, string | undefined>,
  ownUrl: string,
  log: (line: string) => void = console.error,
): Promise<OwnTelemetry> {
  const endpoint = env.HARNESSMETER_OTEL_ENDPOINT?.trim();
  if (!endpoint) return OFF;
  const url = tracesUrl(endpoint);
  if (!url) {
    throw new UserError("HARNESSMETER_OTEL_ENDPOINT is not an HTTP URL. Give your collector's OTLP/HTTP address.");
  }
  if (await isSameServer(url, new URL(ownUrl))) {
    throw new UserError(
      "HARNESSMETER_OTEL_ENDPOINT is this server's own port, so it would report on its reports. Name another collector, or unset it.",
    );
  }
  return (await import('./tracing')).startTracing(url, env.HARNESSMETER_OTEL_HEADERS, log);
}
