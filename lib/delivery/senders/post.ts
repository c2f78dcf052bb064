import { STATUS_CODES } from 'node:http';
import { unescape as decode } from 'node:querystring';
import { bareHost } from '@/lib/core/hosts';
import { VERSION } from '@/lib/core/version';
import { retryAfterMs } from '@/lib/core/waiting';
import { type Way, withDispatcher } from '@/lib/outbound/dispatcher';
import { isThisMachine, proxyFor } from '@/lib/outbound/proxy-settings';
import { LONGEST_PAUSE_MS, SendFailure } from '../failure';
import type { TargetGuard } from '../guard';
import { shownHost } from '../target';

const MOST_REDIRECTS = 3;
const MOST_REPLY_CHARS = 4096;

export interface Post {
  url: string;
  body: string;
  headers?: Record<string, string>;
  /** Whether the status means that trying again is pointless. */
  isFinal(status: number): boolean;
  /** What is safe to quote from a refusal. */
  reasonIn?(reply: string): string | undefined;
}

interface Reply {
  status: number;
  text: string;
  location: string;
  retryAfter: string;
}

async function wayTo(url: URL, shown: string, guard: TargetGuard): Promise<Way> {
  const [host, proxy] = [bareHost(url.hostname), proxyFor(url)];
  const through = proxy && (await guard.pinForProxy(host, shown));
  return through && !isThisMachine(through) ? { proxy, through } : { connect: await guard.pin(host, shown) };
}

async function exchange(url: URL, shown: string, post: Post, guard: TargetGuard, signal: AbortSignal): Promise<Reply> {
  const login = Buffer.from(`${decode(url.username)}:${decode(url.password)}`).toString('base64');
  return withDispatcher(await wayTo(url, shown, guard), signal, async (dispatcher) => {
    const { statusCode, headers, body } = await dispatcher.request({
      origin: url.origin,
      method: 'POST',
      path: url.pathname + url.search,
      body: post.body,
      headers: {
        'content-type': 'application/json',
        'user-agent': `Harnessmeter/${VERSION}`,
        ...((url.username || url.password) && { authorization: `Basic ${login}` }),
        ...post.headers,
      },
    });
    let text = '';
    // A success is one whatever its body does, even if that never ends.
    if (statusCode < 400) body.on('error', () => {});
    else {
      for await (const chunk of body) {
        text += chunk;
        if (text.length > MOST_REPLY_CHARS) break;
      }
    }
    return { status: statusCode, text, location: `${headers.location ?? ''}`, retryAfter: `${headers['retry-after']}` };
  });
}

/** Discord gives fractions of a second in the body. The header holds seconds or a date. */
function pauseIn({ text, retryAfter }: Reply): number | undefined {
  const ms = retryAfterMs(text.match(/"retry_after":\s*([\d.]+)/)?.[1] ?? retryAfter);
  return ms ? Math.ceil(Math.min(ms, LONGEST_PAUSE_MS)) : undefined;
}

function adviceFor(status: number): string {
  if (status === 401 || status === 403) return ' Check the URL and its key.';
  if (status === 404 || status === 410) return ' The webhook is wrong or was removed.';
  return status < 400 ? ' Enter the address that it redirects to.' : '';
}

/** Follows only the redirects that keep the body, and checks each new host. */
export async function postJson(post: Post, guard: TargetGuard, signal: AbortSignal): Promise<void> {
  let url = new URL(post.url);
  const first = shownHost(url);
  for (let hops = 0; ; hops += 1) {
    const shown = hops === 0 ? first : `${first} redirects to a host that`;
    const reply = await exchange(url, shown, post, guard, signal);
    const { status, location } = reply;
    if (status < 300) return;
    if ((status !== 307 && status !== 308) || !location || !URL.canParse(location, url.href)) {
      const reason = post.reasonIn?.(reply.text) ?? STATUS_CODES[status] ?? 'unknown status';
      const outlook = { final: post.isFinal(status), pauseMs: pauseIn(reply) };
      throw new SendFailure(`${shown} answered ${status} (${reason}).${adviceFor(status)}`, outlook);
    }
    const next = new URL(location, url);
    if (next.protocol !== 'https:' && next.protocol !== url.protocol) {
      throw new SendFailure(`${first} redirects to an address that is not HTTPS.`, { final: true });
    }
    if (hops === MOST_REDIRECTS) throw new SendFailure(`${first} redirects more than ${MOST_REDIRECTS} times.`);
    url = next;
  }
}
