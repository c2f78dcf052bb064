// OpenTelemetry specifies these bodies, so the document points there.
import type { Signal } from '@/collectors/otlp/protobuf';
import { MOST_BODY_BYTES } from '../body';
import { PROTOBUF } from '../otlp-http';
import { accessOf } from './access';
import { requestBodyOf } from './operation';
import { ERRORS, JSON_TYPE } from './responses';

const content = { [JSON_TYPE]: { schema: { type: 'object' } }, [PROTOBUF]: {} };

export function otlpOperation(signal: Signal): object {
  const { sentence, headers, ...access } = accessOf('receive');
  const errors = Object.values(ERRORS).map(([status, meaning]) => [status, { description: meaning, content }]);
  return {
    summary: `Take OTLP ${signal}`,
    description: `It answers in the encoding of the request, and an error is a \`google.rpc.Status\`.\n\n${sentence}`,
    externalDocs: { url: 'https://opentelemetry.io/docs/specs/otlp/#otlphttp' },
    ...access,
    parameters: headers,
    requestBody: requestBodyOf(MOST_BODY_BYTES, content),
    responses: {
      200: { description: 'Committed. `partialSuccess` counts the records that were rejected.', content },
      ...Object.fromEntries(errors),
    },
  };
}
