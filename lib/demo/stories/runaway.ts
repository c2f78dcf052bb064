import { HOUR_MS } from '@/lib/core/durations';
import { utcDay } from '@/lib/core/instants';
import { leaveSession, startProcess } from '../client/lifecycle';
import { writePrompt } from '../client/prompts';
import type { ToolCall } from '../client/results';
import { openSession } from '../client/session';
import { closeThread, openMainThread, type Thread } from '../client/thread';
import type { SessionPlan } from '../schedule';
import { chooseCalls } from '../work/calls';
import { ending, shell } from '../work/tools';
import { runTurn } from '../work/turn';
import type { Budget, World } from '../world';

const NOTICED_AFTER = 14 * HOUR_MS;
const UNATTENDED_COMPACTS_AT = 967_000;

function chaseFlakyTest(thread: Thread): ToolCall[][] {
  if (thread.session.world.random.chance(0.5)) return chooseCalls(thread);
  const outcome = thread.session.world.random.chance(0.4) ? 'failed' : 'ok';
  return [[ending(shell(thread, 'npm run test:e2e', 4000), outcome)]];
}

/** One unattended prompt that reruns a flaky test for hours, carrying every log in a context that keeps growing. */
export function writeRunawaySession(world: World, plan: SessionPlan, budget: Budget): void {
  const untilNoticed: Budget = {
    ...budget,
    spent: () => Math.max(budget.spent(), (thread.clock - plan.start) / NOTICED_AFTER),
  };
  const session = openSession(world, plan, untilNoticed, { headless: true, branch: 'fix/flaky-e2e' });
  const thread = openMainThread(session, { ...plan.models.opus, compactsAt: UNATTENDED_COMPACTS_AT }, false);
  world.ledger.planted.runaway = { session: session.id, day: utcDay(plan.start) };
  startProcess(thread, 'startup');
  writePrompt(thread);
  runTurn(thread, Number.POSITIVE_INFINITY, chaseFlakyTest);
  leaveSession(thread);
  closeThread(thread);
}
