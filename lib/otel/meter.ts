// The entry point of `harnessmeter/otel`. Its declarations are built from this file alone, so they import nothing.
import { AsyncLocalStorage } from 'node:async_hooks';
import { type Attributes, type Span, SpanStatusCode } from '@opentelemetry/api';
import { errorType, responseAttributes } from './attributes';
import { Outbox } from './outbox';
import { tracesUrl } from './traces-url';

export interface MeterOptions {
  project?: string;
  /** Default: `HARNESSMETER_URL`, or else `http://127.0.0.1:4318`. */
  url?: string;
  headers?: Record<string, string>;
  /** Default: each outermost agent run is a session of its own. */
  session?: string;
}

/** A response of Anthropic or OpenAI, or the last chunk of a stream. */
export interface ModelResponse {
  id?: string;
  model?: string;
  usage?: object | null;
}

/** Each method passes on what your function returns or throws. */
export interface Meter {
  /** One run of an agent. The requests, tools and agents within it belong to it. */
  agent<Result>(name: string, run: () => Result, options?: { session?: string }): Promise<Awaited<Result>>;
  /** One call to a model: its usage, or an API error if it throws. */
  request<Response extends ModelResponse>(call: () => Response | PromiseLike<Response>): Promise<Response>;
  /** The usage of a response that you already have. Returns that response. */
  record<Response extends ModelResponse>(response: Response): Response;
  /** One call to a tool, which has failed if it throws. */
  tool<Result>(name: string, run: () => Result): Promise<Awaited<Result>>;
  /** Sends what is waiting, and never rejects. Needed only where the process is frozen or killed, not ended. */
  flush(): Promise<void>;
}

interface Scope {
  span?: Span;
  agent?: string;
  session?: string;
}

const DEFAULT_URL = 'http://127.0.0.1:4318';

function openOutbox({ project, url, headers }: MeterOptions): Outbox | undefined {
  let warned = false;
  const warn = (problem: string): void => {
    if (!warned) console.error(`harnessmeter: ${problem}`);
    warned = true;
  };
  const target = tracesUrl(url ?? (process.env.HARNESSMETER_URL || DEFAULT_URL));
  if (!target) return void warn(`usage is not reported. Give a URL such as ${DEFAULT_URL}.`);
  const resource = { 'service.name': project ?? 'unknown_service' };
  return new Outbox({ url: target, headers, resource, scope: 'harnessmeter/otel' }, () =>
    warn(`could not send usage to ${target.origin}. Is "harnessmeter serve" running there?`),
  );
}

function describeResponse(span: Span | undefined, response: unknown): void {
  try {
    span?.setAttributes(responseAttributes(response));
  } catch {
    // The server then counts a request without usage, and the program goes on.
  }
}

/** Make one for the whole program. It registers nothing with OpenTelemetry, and ignores the `OTEL_*` variables. */
export function createMeter(options: MeterOptions = {}): Meter {
  const outbox = openOutbox(options);
  const scopes = new AsyncLocalStorage<Scope>();

  function start(operation: string, subject?: string, own: Scope = {}, more: Attributes = {}): Scope {
    const outer = scopes.getStore() ?? { session: options.session };
    const [agent, session] = [own.agent ?? outer.agent, own.session ?? outer.session];
    const attributes = {
      'gen_ai.operation.name': operation,
      'gen_ai.agent.name': agent,
      'gen_ai.conversation.id': session,
      ...more,
    };
    return { agent, session, span: outbox?.start(`${operation} ${subject ?? ''}`.trim(), attributes, outer.span) };
  }

  async function within<Result>(scope: Scope, run: () => Result): Promise<Awaited<Result>> {
    try {
      return await scopes.run(scope, run);
    } catch (error) {
      scope.span?.setStatus({ code: SpanStatusCode.ERROR }).setAttribute('error.type', errorType(error));
      throw error;
    } finally {
      scope.span?.end();
    }
  }

  return {
    agent: (name, run, { session } = {}) => within(start('invoke_agent', name, { agent: name, session }), run),
    tool: (name, run) => within(start('execute_tool', name, {}, { 'gen_ai.tool.name': name }), run),
    request(call) {
      const scope = start('chat');
      return within(scope, async () => {
        const response = await call();
        describeResponse(scope.span, response);
        return response;
      });
    },
    record(response) {
      const { span } = start('chat');
      describeResponse(span, response);
      span?.end();
      return response;
    },
    flush: async () => outbox?.flush(),
  };
}
