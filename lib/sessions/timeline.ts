import type { Db } from '@/db/client';
import type { SignalRecord } from '@/lib/agents/records';
import { listCompactions } from '@/lib/context/compactions';
import { CAP_SIGNALS, SIGNAL_LABELS } from '@/lib/core/agents/flags';
import type { CompactionRow, MarkKind, MissRow, Timeline, TimelineLane } from '@/lib/core/answers';
import { CAUSES } from '@/lib/core/cache/causes';
import { groupBy } from '@/lib/core/collections';
import { formatCompact, formatCount, formatMoney } from '@/lib/core/format';
import { instant } from '@/lib/core/instants';
import { threadName } from '@/lib/core/thread-names';
import type { ToolOutcome } from '@/lib/core/vocabulary';
import { ALL_HISTORY, COMPACTIONS, onlySessions, scopeOf } from '@/lib/usage/scope';
import { dollars } from '@/lib/usage/sums';
import { loadSession, type WholeSession, wentWrong } from './tree';

interface Mark {
  thread: string;
  at: number;
  kind: MarkKind;
  text: string;
}

const ENDINGS: Partial<Record<ToolOutcome, string>> = {
  interrupted: 'was interrupted',
  denied: 'was denied',
  blocked: 'was blocked by a hook',
  invalidInput: 'got invalid input',
  unknownTool: 'does not exist',
};

function signalMarks(signal: SignalRecord): Mark[] {
  const { kind, code, amount, at } = signal;
  const shown = CAP_SIGNALS.includes(kind) ? 'cap-hit' : kind;
  if (shown !== 'cap-hit' && shown !== 'prompt' && shown !== 'api-error') return [];
  const detail = kind === 'api-error' ? code : shown === 'cap-hit' && amount !== null && formatCount(amount);
  return [{ thread: threadName(signal), at, kind: shown, text: SIGNAL_LABELS[kind] + (detail ? ` (${detail})` : '') }];
}

function missMark({ thread, at, cause, tokens, extraCostUsd }: MissRow): Mark {
  const extra = extraCostUsd === null ? '' : `, ${formatMoney(extraCostUsd)} extra`;
  const text = `Cache miss: ${CAUSES[cause].label.toLowerCase()}, ${formatCompact(tokens)} tokens${extra}`;
  return { thread, at: Date.parse(at), kind: 'cache-miss', text };
}

function compactionMark({ thread, at, trigger, preTokens, postTokens }: CompactionRow): Mark {
  const name = trigger ? { auto: 'Automatic compaction', manual: 'Manual compaction' }[trigger] : 'Compaction';
  const from = preTokens === null ? '' : ` from ${formatCompact(preTokens)} tokens`;
  const to = postTokens === null ? '' : ` to ${formatCompact(postTokens)}`;
  return { thread, at: Date.parse(at), kind: 'compaction', text: name + from + to };
}

function eventMarks({ calls, signals }: WholeSession): Mark[] {
  const failures = calls.filter(wentWrong).map((call): Mark => {
    const text = `${call.tool ?? 'A tool'} ${ENDINGS[call.outcome] ?? 'failed'}`;
    return { thread: threadName(call), at: call.at, kind: 'tool-failure', text };
  });
  return [...failures, ...signals.flatMap(signalMarks)];
}

export async function readTimeline(db: Db, session: string, misses: MissRow[]): Promise<Timeline | null> {
  const whole = await loadSession(db, session);
  const first = whole?.requests[0];
  if (!whole || !first) return null;
  const compactions = await listCompactions(db, scopeOf(COMPACTIONS, onlySessions(ALL_HISTORY, [session])));
  const marks = [...eventMarks(whole), ...misses.map(missMark), ...compactions.map(compactionMark)];
  marks.sort((a, b) => a.at - b.at);
  const start = Math.min(first.at, marks[0]?.at ?? first.at);
  // What happened to a thread that never got an answer shows on the first lane.
  const threads = new Set(whole.measured.map(({ row }) => row.thread));
  const marksOf = groupBy(marks, ({ thread }) => (threads.has(thread) ? thread : whole.measured[0]?.row.thread));

  const lanes = whole.measured.map(({ run: { depth, requests: own }, row }): TimelineLane => {
    const { thread, agent, costUsd, requests, unpricedRequests, peakTokens, windowTokens, modelLimitTokens } = row;
    return {
      thread,
      agent,
      depth,
      costUsd,
      requests,
      unpricedRequests,
      peakTokens,
      windowTokens,
      modelLimitTokens,
      points: {
        offsetMs: own.map(({ at }) => at - start),
        costUsd: own.map(({ costNanoUsd }) => (costNanoUsd === null ? null : dollars(costNanoUsd))),
        tokens: own.map(({ purpose, prompt }) => (purpose === 'turn' ? prompt : null)),
      },
      marks: (marksOf.get(thread) ?? []).map(({ at, kind, text }) => ({ offsetMs: at - start, kind, text })),
    };
  });
  return { session, startedAt: instant(start), lanes };
}
