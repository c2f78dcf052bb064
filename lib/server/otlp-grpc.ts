import { promisify } from 'node:util';
import grpc from '@grpc/grpc-js';
import { encodeMessage, type Signal } from '@/collectors/otlp/protobuf';
import { ANONYMOUS } from '@/lib/core/access';
import { describeError, isUserError, UserError } from '@/lib/core/errors';
import { demand } from './access/checks';
import { type Meter, MOST_BODY_BYTES } from './body';
import { messageFor, statusOf } from './http';
import { rpcCodeOf } from './otlp-http';
import type { Backing } from './routes/route';

const DRAIN_MS = 3000;
const SERVICES: Record<Signal, string> = {
  logs: 'logs.v1.LogsService',
  traces: 'trace.v1.TraceService',
  metrics: 'metrics.v1.MetricsService',
};

export interface GrpcServer {
  port: number;
  close(): Promise<void>;
}

type Call = grpc.ServerReadableStream<Buffer, object>;

function messageOf(call: Call): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new UserError('The call ended without an export request.'));
    if (call.cancelled) giveUp();
    call.once('data', resolve).once('end', giveUp).once('cancelled', giveUp);
  });
}

async function take({ gate, receiver, throttle }: Backing, signal: Signal, call: Call): Promise<object> {
  const headers = Object.fromEntries(Object.entries(call.metadata.getMap()).map(([name, value]) => [name, `${value}`]));
  const principal = await gate.identify({ headers: { authorization: headers.authorization } });
  demand(gate, principal, 'receive');
  const read = async (meter?: Meter): Promise<object> => {
    const message = await messageOf(call);
    meter?.(message.length);
    return receiver.from(principal, headers).telemetry(signal, 'protobuf', message);
  };
  return throttle ? throttle.run(principal, read) : read();
}

export async function listenForGrpc(
  host: string,
  port: number,
  backing: Backing,
  log: (message: string) => void,
): Promise<GrpcServer> {
  // Its own log would add a second line to a failure that is reported anyway.
  grpc.setLogVerbosity(grpc.logVerbosity.NONE);
  const server = new grpc.Server({ 'grpc.max_receive_message_length': MOST_BODY_BYTES });
  for (const [signal, service] of Object.entries(SERVICES) as [Signal, string][]) {
    const handle: grpc.handleClientStreamingCall<Buffer, object> = (call, answer) => {
      take(backing, signal, call).then(
        (response) => answer(null, response),
        (error) => {
          if (!isUserError(error)) log(`A gRPC export of ${signal} failed: ${describeError(error)}`);
          answer({ code: rpcCodeOf(statusOf(error)), details: messageFor(ANONYMOUS, error) });
        },
      );
    };
    const serialize = (response: object): Buffer => Buffer.from(encodeMessage(`${signal}Response`, response));
    // The same on the wire as a unary call, but the handler runs before the message is read, and so can refuse it.
    server.register(
      `/opentelemetry.proto.collector.${service}/Export`,
      handle,
      serialize,
      (bytes) => bytes,
      'clientStream',
    );
  }

  const bind = promisify(server.bindAsync.bind(server));
  const bound = await bind(`${host}:${port}`, grpc.ServerCredentials.createInsecure()).catch(() => {
    throw new UserError(`Cannot listen for gRPC on port ${port} of ${host}. Choose another port with --grpc-port.`);
  });
  return {
    port: bound,
    async close() {
      const impatience = setTimeout(() => server.forceShutdown(), DRAIN_MS);
      await new Promise((resolve) => server.tryShutdown(resolve));
      clearTimeout(impatience);
    },
  };
}
