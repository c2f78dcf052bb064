import { HOUR_MS } from '@/lib/core/durations';
import { errorCode, UserError } from '@/lib/core/errors';
import { ProxyFailure } from '@/lib/outbound/proxy-settings';

export const ATTEMPT_MS = 15_000;
export const LONGEST_PAUSE_MS = HOUR_MS;

interface Outlook {
  /** Trying again cannot help until somebody changes something. */
  final?: boolean;
  /** How long the receiver asked to be left alone. */
  pauseMs?: number;
}

/** A failed attempt, in words that are safe to show. */
export class SendFailure extends UserError {
  readonly outlook: Outlook;

  constructor(message: string, outlook: Outlook = {}) {
    super(message);
    this.outlook = outlook;
  }
}

const CAUSES: [RegExp, string][] = [
  [/^ECONNREFUSED$/, 'refused the connection. Check the address and port, and that it is running'],
  [/^(ENOTFOUND|EAI_)/, 'was not found. Check the name and this machine’s DNS'],
  [/^E(HOST|NET)UNREACH$/, 'cannot be reached from this machine'],
  [/TIME(D)?OUT/, `did not answer within ${ATTEMPT_MS / 1000} seconds`],
  [/^(ECONNRESET|ECONNECTION|EPIPE|UND_ERR_SOCKET)$/, 'closed the connection before it answered'],
  [
    /CERT|SIGNATURE/,
    'has a certificate that is not trusted, or is for another name. For a private authority, set NODE_EXTRA_CA_CERTS',
  ],
  [/SSL|TLS|^EPROTO$/, 'did not complete the TLS handshake. Check that this port expects TLS'],
  [/^HPE_/, 'did not answer in HTTP. Check the port'],
];

/** By its code alone: a library's own message may quote the URL. */
export function failureOf(error: unknown, server: string, timedOut = false): SendFailure {
  if (error instanceof SendFailure) return error;
  if (error instanceof ProxyFailure && !timedOut)
    return new SendFailure(`${server} was not reached: ${error.message}.`);
  const code = timedOut ? 'ETIMEDOUT' : (errorCode(error) ?? 'unknown error');
  const cause = CAUSES.find(([pattern]) => pattern.test(code))?.[1] ?? 'could not be sent to';
  return new SendFailure(`${server} ${cause} (${code}).`);
}
