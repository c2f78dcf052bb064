export interface ThreadKey {
  session: string;
  thread: string;
}

const escapeSlash = (id: string): string => id.replaceAll('%', '%25').replaceAll('/', '%2F');

/** A thread's name in answers: the session's id, then `/` and the agent's id unless it is the main thread. */
export function threadName({ session, thread }: ThreadKey): string {
  return thread === '' ? escapeSlash(session) : `${escapeSlash(session)}/${thread}`;
}

export function parseThreadName(name: string): ThreadKey {
  const [session = '', ...rest] = name.split('/');
  return { session: session.replaceAll('%2F', '/').replaceAll('%25', '%'), thread: rest.join('/') };
}
