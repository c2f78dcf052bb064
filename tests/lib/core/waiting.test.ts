import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { deadline, oneAtATime, pause, retryAfterMs } from '@/lib/core/waiting';

test('a deadline passes though garbage is collected meanwhile', { timeout: 30_000 }, async () => {
  setFlagsFromString('--expose-gc');
  const signal = deadline(200, new AbortController().signal);
  const aborted = once(signal, 'abort');
  await pause(1);
  runInNewContext('gc')();
  await aborted;
  expect(signal.reason.message).toBe('no answer within 0.2 seconds');
});

test('a deadline also ends with the signal that it was given', () => {
  expect(deadline(60_000, AbortSignal.abort('stopped')).reason).toBe('stopped');
});

test('work takes turns, and a failure holds up nothing', async () => {
  const inTurn = oneAtATime();
  const order = [];
  const slow = inTurn(() => pause(20).then(() => Promise.reject(order.push('slow'))));
  await inTurn(async () => order.push('quick'));
  await expect(slow).rejects.toBe(1);
  expect(order).toEqual(['slow', 'quick']);
});

test('Retry-After is read as seconds or as a date', () => {
  expect(['2', '0.5', 'Wed, 01 Jan 2020 00:00:00 GMT', 'soon', ''].map(retryAfterMs)).toEqual([
    2000,
    500,
    0,
    undefined,
    undefined,
  ]);
});
