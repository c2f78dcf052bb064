import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { decodeMessage } from '@/collectors/otlp/protobuf';
import { resourceOf, scopeOf, spanOf } from '@/collectors/otlp/values';
import { onCleanUp } from '../../support/scratch';

/** An OTLP/HTTP collector on loopback. It answers with `status`, or never if that is 0. */
export async function mockCollector() {
  const collector = { url: '', status: 200, requests: [], spans: [], close: () => {} };
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    collector.requests.push({ path: request.url, headers: request.headers, body });
    if (collector.status === 200) {
      const json = request.headers['content-type'] === 'application/json';
      for (const block of (json ? JSON.parse(body) : decodeMessage('tracesRequest', body)).resourceSpans) {
        for (const scoped of block.scopeSpans) {
          const origin = { resource: resourceOf(block), scope: scopeOf(scoped) };
          collector.spans.push(...scoped.spans.map((span) => spanOf(origin, span)));
        }
      }
    }
    if (collector.status) response.writeHead(collector.status).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  collector.url = `http://127.0.0.1:${server.address().port}`;
  collector.close = () => server.close().closeAllConnections();
  onCleanUp(collector.close);
  return collector;
}

/** What a user's shell may hold. None of it may change what we send, or where. */
export const otelVariables = (endpoint) => ({
  OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${endpoint}/v1/traces`,
  OTEL_EXPORTER_OTLP_HEADERS: 'x-key=MARKER',
  OTEL_EXPORTER_OTLP_COMPRESSION: 'gzip',
  OTEL_RESOURCE_ATTRIBUTES: 'team=MARKER',
  OTEL_SERVICE_NAME: 'MARKER',
  OTEL_TRACES_SAMPLER: 'always_off',
  OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT: '1',
  OTEL_SDK_DISABLED: 'true',
  OTEL_LOG_LEVEL: 'debug',
});

export const everythingSent = ({ requests }) =>
  requests.map(({ headers, body }) => JSON.stringify(headers) + body.toString('latin1')).join();
