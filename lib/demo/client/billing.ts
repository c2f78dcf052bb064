import { utcDay } from '@/lib/core/instants';
import { costOf, type Model } from '../cast/models';
import { addRequest, enterRequest, noTotals, type Tokens } from '../ledger';
import { type Answered, askThroughCache } from './cache';
import type { Session } from './session';
import type { Thread } from './thread';

/** Adds a request to the client's own total, and returns its cost. */
export function charge({ spend }: Session, model: Model, tokens: Tokens, fast: boolean): number {
  const costUsd = costOf(model, tokens, fast);
  const totals = spend.byModel[model.id] ?? { ...noTotals(), costUsd: 0 };
  spend.byModel[model.id] = totals;
  addRequest(totals, tokens);
  totals.costUsd += costUsd;
  return costUsd;
}

/** Makes a request that the files will itemise, so it goes into the ledger too. */
export function makeRequest(thread: Thread, outputTokens: number, summarises = false): Answered {
  const { session, model, fast, agent, clock } = thread;
  const { world, plan } = session;
  const answered = askThroughCache(thread, outputTokens, summarises);
  const to = { agent, model: model.id, project: plan.project.name, person: plan.person.handle, day: utcDay(clock) };
  enterRequest(world.ledger, to, answered.tokens, charge(session, model, answered.tokens, fast));
  return answered;
}

/** `message.usage`. */
export function usageOf({ session, fast }: Thread, tokens: Tokens): object {
  return {
    input_tokens: tokens.inputTokens,
    cache_creation_input_tokens: tokens.cacheWriteTokens,
    cache_read_input_tokens: tokens.cacheReadTokens,
    output_tokens: tokens.outputTokens,
    output_tokens_details: session.modern ? { thinking_tokens: 0 } : undefined,
    server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
    service_tier: 'standard',
    cache_creation: {
      ephemeral_1h_input_tokens: tokens.cacheWrite1hTokens,
      ephemeral_5m_input_tokens: tokens.cacheWriteTokens - tokens.cacheWrite1hTokens,
    },
    inference_geo: '',
    iterations: [],
    speed: fast ? 'fast' : 'standard',
    fallback_credit: session.modern ? null : undefined,
  };
}

/** The cumulative total that 2.1.358 writes on leaving a session. */
export function writeCostState({ session, transcript, clock }: Thread): void {
  const { since, apiMs, byModel } = session.spend;
  const usage = Object.entries(byModel).map(([model, totals]) => [
    model,
    {
      inputTokens: totals.inputTokens,
      outputTokens: totals.outputTokens,
      thinkingTokens: 0,
      cacheReadInputTokens: totals.cacheReadTokens,
      cacheCreationInputTokens: totals.cacheWriteTokens,
      cacheCreationEphemeral5mInputTokens: totals.cacheWriteTokens - totals.cacheWrite1hTokens,
      cacheCreationEphemeral1hInputTokens: totals.cacheWrite1hTokens,
      webSearchRequests: 0,
      costUSD: totals.costUsd,
    },
  ]);
  transcript.note({
    type: 'cost-state',
    sessionId: session.id,
    totalCostUSD: Object.values(byModel).reduce((sum, totals) => sum + totals.costUsd, 0),
    totalAPIDuration: apiMs,
    totalAPIDurationWithoutRetries: apiMs,
    totalToolDuration: Math.round(apiMs / 3),
    totalLinesAdded: 0,
    totalLinesRemoved: 0,
    totalDuration: clock - since,
    startTime: since,
    modelUsage: Object.fromEntries(usage),
    hasUnknownModelCost: false,
  });
}
