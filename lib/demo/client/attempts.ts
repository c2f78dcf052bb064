import { instant } from '@/lib/core/instants';
import { type Thread, wait, writeSystem } from './thread';

const ERROR_RATE = 0.004;
const ERRORS = [
  { status: 529, type: 'overloaded_error', weight: 6 },
  { status: 429, type: 'rate_limit_error', weight: 3 },
  { status: 500, type: 'api_error', weight: 1 },
];
const BETAS = ['claude-code-20250219', 'interleaved-thinking-2025-05-14', 'context-management-2025-06-27'];
const CACHE_CONTROL = [{ path: ['system', 0], value: { type: 'ephemeral' } }];

export function paramsOf({ model, effort }: Thread): object {
  return {
    model: model.id,
    betas: BETAS,
    max_tokens: 64_000,
    thinking: { type: 'adaptive', display: 'updates' },
    output_config: { effort },
  };
}

function querySource({ type, session }: Thread): string {
  if (type) return `agent:${type.builtIn ? 'builtin' : 'custom'}:${type.name}`;
  return session.headless ? 'sdk' : 'repl_main_thread';
}

/** A message as it went over the wire, repeating what the conversation's own lines hold. */
export function writeBlob({ session, transcript, agentId }: Thread, role: string, content: unknown): void {
  if (!session.modern) return;
  const hash = session.world.random.hex(32);
  transcript.note({ type: 'api-request-blob', sessionId: session.id, agentId, hash, message: { role, content } });
}

function writeAttempt(thread: Thread): string | undefined {
  const { session, transcript } = thread;
  if (!session.modern) return undefined;
  const { random } = session.world;
  const id = random.uuid();
  transcript.note({
    type: 'api-request',
    sessionId: session.id,
    agentId: thread.agentId,
    id,
    timestamp: instant(thread.clock),
    version: session.version,
    querySource: querySource(thread),
    shapeHash: thread.shapeHash,
    params: paramsOf(thread),
    thread: { type: 'none' },
    keep: transcript.entries,
    tail: [random.hex(32)],
    cacheControl: CACHE_CONTROL,
    requestDigest: random.hex(32),
  });
  return id;
}

function failAttempt(thread: Thread, retryAttempt: number): void {
  const { random, ledger } = thread.session.world;
  const { status, type } = random.weighted(ERRORS);
  const requestId = random.id('req');
  const message = `${status} ${JSON.stringify({ type: 'error', error: { type }, request_id: requestId })}`;
  const retryInMs = random.around(500 * 2 ** retryAttempt, 0.1);
  wait(thread, random.between(200, 900));
  writeSystem(thread, 'api_error', {
    level: 'error',
    error: { message, status, requestId, formatted: `${status} ${type}`, isNetworkDown: false },
    retryInMs,
    retryAttempt,
    maxRetries: 10,
    source: 'request_retry',
  });
  ledger.apiErrors++;
  wait(thread, retryInMs);
}

/** Tries until the API answers. Returns the id that the reply's lines give as `requestRef`, if the client has one. */
export function attemptRequest(thread: Thread): string | undefined {
  const { random } = thread.session.world;
  const failures = random.chance(ERROR_RATE) ? random.pick([1, 1, 1, 2, 2, 4]) : 0;
  for (let attempt = 1; attempt <= failures; attempt++) {
    writeAttempt(thread);
    failAttempt(thread, attempt);
  }
  return writeAttempt(thread);
}
