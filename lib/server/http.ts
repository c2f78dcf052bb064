import type { ServerResponse } from 'node:http';
import { ANONYMOUS, type Principal } from '@/lib/core/access';
import { describeError, Forbidden, isUserError, TooLarge, UserError } from '@/lib/core/errors';

export class HttpError extends UserError {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The sender should wait, and then send the same again. */
export class Throttled extends HttpError {
  readonly seconds: number;

  constructor(cause: string, seconds = 1) {
    super(429, `${cause} Send it again shortly.`);
    this.seconds = Math.max(seconds, 1);
  }
}

/** A route's answer that is not JSON. */
export class PlainText {
  readonly type: string;
  readonly text: string;

  constructor(type: string, text: string) {
    this.type = type;
    this.text = text;
  }
}

export function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store' }).end(body);
}

export function redirect(response: ServerResponse, location: string): void {
  response.writeHead(303, { location, 'cache-control': 'no-store' }).end();
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  send(response, status, 'application/json', JSON.stringify(body));
}

/** Anything that is not the sender's fault is taken to be the database's, and so worth sending again. */
export function statusOf(error: unknown): number {
  if (error instanceof HttpError) return error.status;
  if (error instanceof Forbidden) return 403;
  return error instanceof TooLarge ? 413 : isUserError(error) ? 400 : 503;
}

/** A fault's own words can name the database's host, role or folder, so a stranger is not told them. */
export function messageFor(principal: Principal, error: unknown): string {
  return isUserError(error) || principal !== ANONYMOUS
    ? describeError(error)
    : 'The server could not do that now. Try again; its log says why.';
}
