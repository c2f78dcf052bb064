import assert from 'node:assert/strict';

import { Installation } from './installation';
import { freePort } from './ports';
import { until } from './until';

export const PASSWORD = 'correct horse battery';

/** A served installation in team mode. */
export class TeamServer extends Installation {
  /** Starts on a free port, or the one given, and waits until it is ready. */
  async serveTeam(port?: number, ...args: string[]) {
    this.url = `http://127.0.0.1:${port ?? (await freePort())}`;
    const server = this.start(
      'serve',
      '--no-watch',
      '--port',
      new URL(this.url).port,
      '--public-url',
      this.url,
      ...args,
    );
    const ready = () => server.output.stderr.includes('in team mode');
    await until('the server', () => ready() || server.hasEnded());
    assert(ready(), server.output.stderr);
    this.link = server.output.stderr.match(/http:\S+invitation=\w+/)?.[0] ?? '';
    return server;
  }

  get token() {
    return this.storedToken;
  }

  /** Calls a path with somebody's headers. */
  call(who: object, method: string, path: string, body?: unknown) {
    const headers = { 'content-type': 'application/json', ...who };
    return fetch(this.url + path, { method, headers, body: JSON.stringify(body), redirect: 'manual' });
  }

  /** The JSON of a route under /api/v1/, which must succeed. */
  async api(who: object, method: string, route: string, body?: unknown) {
    const reply = await this.call(who, method, `/api/v1/${route}`, body);
    const answer = await reply.json();
    assert.equal(reply.status, 200, answer.error);
    return answer;
  }

  /** Uses a one-time link. Returns the headers of the browser that it signs in. */
  async join(link: string, more = {}) {
    const invitation = new URL(link, this.url).searchParams.get('invitation');
    const reply = await this.call({}, 'POST', '/api/auth/join', { invitation, password: PASSWORD, ...more });
    assert.equal(reply.status, 200, await reply.text());
    return cookieOf(reply);
  }

  firstAdmin(person = 'lead-1') {
    return this.join(this.link, { email: `${person}@example.test`, person });
  }

  async addPerson(admin: object, person: string, role = 'member', team?: string) {
    const { path } = await this.api(admin, 'POST', 'invitations', {
      email: `${person}@example.test`,
      person,
      role,
      team,
    });
    return this.join(path);
  }

  /** Returns the headers that carry it. */
  async addKey(who: object, scope: string, more = {}) {
    const { key } = await this.api(who, 'POST', 'keys', { name: `${scope} key`, scope, ...more });
    return { authorization: `Bearer ${key}` };
  }
}

export const cookieOf = (reply: Response) => ({
  cookie: reply.headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; '),
});
