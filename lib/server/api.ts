import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Principal } from '@/lib/core/access';
import { rightForRoute } from '@/lib/core/access-rules';
import { toCsv } from '@/lib/core/csv';
import type { Document } from '@/lib/core/document';
import { choiceIn } from '@/lib/core/params';
import { toHtml } from '@/lib/documents/html';
import { toMarkdown } from '@/lib/documents/markdown';
import { demand, isKnown } from './access/checks';
import { serviceFor } from './access/service-for';
import { callAudited } from './audited-call';
import { bodyLimitOf, readJson } from './body';
import { HttpError, PlainText, send, sendJson } from './http';
import { API_PREFIX, ROUTES, routeKey } from './routes';
import type { Backing, Call } from './routes/route';

/** Without it, Excel reads UTF-8 as the system's old code page. */
const BYTE_ORDER_MARK = '\uFEFF';

export async function answerApi(
  request: IncomingMessage,
  response: ServerResponse,
  url: URL,
  backing: Backing,
  principal: Principal,
): Promise<void> {
  const name = url.pathname.slice(API_PREFIX.length);
  const key = routeKey(request.method, url.pathname);
  const route = url.pathname.startsWith(API_PREFIX) ? ROUTES.get(key) : undefined;
  if (!route && isKnown(principal)) throw new HttpError(404, `There is no route ${request.method} ${url.pathname}.`);
  const right = route ? rightForRoute(key) : 'operate';
  demand(backing.gate, principal, right);

  const params = url.searchParams;
  const format = choiceIn(params, 'format', ['json', 'csv', 'markdown', 'html']);
  const service = await serviceFor(backing.service, principal);
  const call: Call = {
    ...backing,
    service,
    principal,
    params,
    headers: request.headers,
    body: () => readJson(request, bodyLimitOf(key)),
  };
  const answer = route && (await callAudited(key, route, call));
  // An answer with a body would add a line to the agent's transcript.
  if (!answer) return void response.writeHead(204).end();
  if (answer instanceof PlainText) return send(response, 200, answer.type, answer.text);
  if (format === 'markdown' || format === 'html') {
    if (!('document' in answer)) throw new HttpError(400, `This route has no ${format} form. Leave out format.`);
    const render = format === 'html' ? toHtml : toMarkdown;
    return send(response, 200, `text/${format}`, render(answer.document as Document, backing.gate.url));
  }
  if (format !== 'csv') return sendJson(response, 200, answer);
  if (!('rows' in answer)) throw new HttpError(400, 'This route has no rows to give as CSV. Leave out format.');
  if ('hidden' in answer) response.setHeader('x-hidden-rows', `${answer.hidden}`);
  response.setHeader('content-disposition', `attachment; filename="harnessmeter-${name}.csv"`);
  send(response, 200, 'text/csv', BYTE_ORDER_MARK + toCsv(answer.rows as object[]));
}
