// A route is declared once. What it declares both checks each call and makes the OpenAPI document.
import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';
import type { Principal } from '@/lib/core/access';
import type * as Answers from '@/lib/core/answers/schemas';
import { validate } from '@/lib/core/validate';
import type { Service } from '@/lib/service/service';
import type { Gate } from '../access/gate';
import type { PlainText } from '../http';
import type { Monitor } from '../monitor';
import { type Given, type Params, readParams } from '../params';
import type { Receiver } from '../receiver';
import type { Throttle } from '../throttle';

export interface Backing {
  service: Service;
  receiver: Receiver;
  gate: Gate;
  monitor: Monitor;
  /** Only a team's server has keys to throttle. */
  throttle?: Throttle;
}

/** All that a feature's route needs. It takes no server, so a command can also run one in its own process. */
export interface FeatureCall {
  service: Service;
  principal: Principal;
  params: URLSearchParams;
  body(): Promise<unknown>;
}

export interface Call extends Backing, FeatureCall {
  headers: IncomingHttpHeaders;
}

/** It is handed the answers' schemas only when the document is made, so that nothing else has to load them. */
type AnswerOf<Schema extends z.ZodType = z.ZodType> = (answers: typeof Answers) => Schema;

export interface Declaration<Declared extends Params = Params, Body = unknown, Answer = AnswerOf | string | null> {
  summary: string;
  description?: string;
  params?: Declared;
  body?: z.ZodType<Body>;
  /** JSON of that schema, text of that media type, or nothing (204). With `rows` it can also be had as CSV. */
  answer: Answer;
  /** The statuses that only this route has, and what they mean. */
  errors?: Record<number, string>;
  /** It serves our own commands, and may change in any release. */
  internal?: boolean;
}

export type Route<Caller = Call> = ((call: Caller) => Promise<object | undefined>) & { declaration: Declaration };

/** By `METHOD name`. */
export type Routes<Caller = FeatureCall> = Record<string, Route<Caller>>;

type Checked<Caller, Declared extends Params, Body> = Omit<Caller, 'params' | 'body'> & {
  params: Given<Declared>;
  body(): Promise<Body>;
  /** For a service that applies the declared schema itself. */
  uncheckedBody(): Promise<unknown>;
};
type Result<Answer> =
  Answer extends AnswerOf<infer Schema> ? z.output<Schema> : Answer extends string ? PlainText : undefined;

type Declare<Caller> = <Declared extends Params, Body, Answer extends Declaration['answer']>(
  declaration: Declaration<Declared, Body, Answer>,
  run: (call: Checked<Caller, Declared, Body>) => Promise<Result<NoInfer<Answer>>>,
) => Route<Caller>;

function declarer<Caller extends FeatureCall>(): Declare<Caller> {
  return (declaration, run) => {
    const { params = {} as never, body = z.never() } = declaration;
    const checked = async (call: Caller): Promise<object | undefined> =>
      (await run({
        ...call,
        params: readParams(params, call.params),
        body: async () => validate(body, await call.body()),
        uncheckedBody: call.body,
      })) as object | undefined;
    return Object.assign(checked, { declaration });
  };
}

export const route = declarer<FeatureCall>();
export const serverRoute = declarer<Call>();

/** The answer of a change that has nothing to tell. */
export const empty = (): z.ZodObject<Record<never, never>> => z.object({});
export const done = (): Record<string, never> => ({});
