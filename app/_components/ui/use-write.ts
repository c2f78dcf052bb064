import { useRouter } from 'next/navigation';
import { useState, useTransition } from 'react';
import { callApi } from '../../_lib/call-api';

export interface Write {
  /** A form can also ask for a preview. */
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Under `/api/v1/`, or a whole path. */
  route: string;
  body?: unknown;
  /** Called if it worked, before the page is read again. */
  onWritten?(): void;
}

export interface Writer<Answer> {
  /** Lasts until the page shows the change. */
  busy: boolean;
  error: string | null;
  /** Of the last write, if it worked. */
  answer: Answer | null;
  /** Afterwards the page is read again, at `next` if that is given. */
  write(write: Write, next?: string): void;
}

export function useWrite<Answer>(): Writer<Answer> {
  const router = useRouter();
  const [busy, start] = useTransition();
  const [outcome, setOutcome] = useState<Pick<Writer<Answer>, 'error' | 'answer'>>({ error: null, answer: null });
  const write: Writer<Answer>['write'] = ({ method, route, body, onWritten }, next) =>
    start(async () => {
      try {
        setOutcome({ error: null, answer: await callApi<Answer>(method, route, body) });
      } catch (error) {
        return setOutcome({ error: (error as Error).message, answer: null });
      }
      onWritten?.();
      start(() => {
        if (next) router.replace(next);
        router.refresh();
      });
    });
  return { busy, ...outcome, write };
}
