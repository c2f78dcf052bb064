import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { errorCode, UserError } from '@/lib/core/errors';
import { VERSION } from '@/lib/core/version';
import type { RunningServer } from '@/lib/installation/lock';

export type Api = <Answer>(method: string, route: string, body?: unknown) => Promise<Answer>;

/** node:http, because `fetch` takes longer to load than a report takes to run. No proxy sees the token. */
export function apiOf(server: RunningServer, token: string): Api {
  if (server.version !== VERSION) {
    throw new UserError(
      `The running server is version ${server.version} and this command is ${VERSION}. Restart the server.`,
    );
  }
  return async (method, route, body) => {
    const exchange = async (): Promise<[number | undefined, string]> => {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
        request(`${server.url}/api/v1/${route}`, { method, headers, agent: false }, resolve)
          .on('error', reject)
          .end(JSON.stringify(body));
      });
      return [response.statusCode, await text(response)];
    };
    const [status, reply] = await exchange().catch((error) => {
      throw new UserError(
        `The server at ${server.url} stopped answering (${errorCode(error)}). Run the command again.`,
      );
    });
    const answer = JSON.parse(reply);
    if (status === 200) return answer;
    throw new UserError(
      status === 400 ? answer.error : `The server at ${server.url} answered ${status}: ${answer.error}`,
    );
  };
}
