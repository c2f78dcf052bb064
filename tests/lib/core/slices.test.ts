import { expect, test } from 'vitest';
import { inSlices } from '@/lib/core/slices';

test('work in slices lets a timer fire before it ends', async () => {
  let fired = false;
  setTimeout(() => {
    fired = true;
  });
  function* untilFired() {
    for (const giveUpAt = Date.now() + 5000; !fired && Date.now() < giveUpAt; ) yield;
    return fired;
  }
  expect(await inSlices(untilFired())).toBe(true);
});
