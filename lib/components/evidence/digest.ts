import { groupBy, maxOf, sumOf } from '@/lib/core/collections';
import type { Failure } from '@/lib/core/components/conditions';
import { componentKey, familyOf } from '@/lib/core/components/names';
import { mcpServerOf } from '@/lib/core/tools/mcp-names';
import type { ComponentKind, ToolOutcome } from '@/lib/core/vocabulary';
import type { PriceBook } from '@/lib/pricing/price-book';
import type { SessionEvents, Slot } from './events';
import type { Carrier, DigestedRuns, DigestedUse, SessionDigest } from './session-digest';

/** A listing this much older than the session's first request came with a copied conversation. */
const INHERITED_AFTER_MS = 10 * 60_000;
const FAILURE_OF: Partial<Record<ToolOutcome, Failure>> = {
  failed: 'tool-error',
  unknownTool: 'unknown-tool',
  invalidInput: 'invalid-input',
  denied: 'denied',
  interrupted: 'interrupted',
};
const FAILED: ToolOutcome[] = ['failed', 'unknownTool', 'invalidInput'];
const CALLED_THROUGH: [ComponentKind, string[]][] = [
  ['skill', ['Skill', 'SlashCommand', 'activate_skill']],
  ['agent', ['Agent', 'Task']],
];
const RESOURCE_READS = ['ReadMcpResourceTool', 'read_mcp_resource'];

type PricedSlot = Slot & { usdPerToken: number };

/** The prompts' part of what the slot cost, over the tokens of one prompt. The stored cost knows speed and discounts. */
function priced(slot: Slot, book: PriceBook): PricedSlot {
  const { input, cacheRead, cacheWrite, cacheWrite1h, output, model, firstAt: at } = slot;
  const tokens = input + cacheRead + cacheWrite;
  const steps = book.tariff({ model, at, speed: null, tier: null, region: null })?.steps;
  const rates = steps?.find(({ promptOver }) => tokens / slot.requests > promptOver)?.rates;
  if (!rates || tokens === 0) return { ...slot, usdPerToken: 0 };
  const written = (cacheWrite - cacheWrite1h) * rates.cacheWrite + cacheWrite1h * rates.cacheWrite1h;
  const prompts = input * rates.input + cacheRead * rates.cacheRead + written;
  const share = prompts > 0 ? prompts / (prompts + output * rates.output) : 0;
  return { ...slot, usdPerToken: ((slot.costNanoUsd / 1e9) * share * slot.requests) / tokens };
}

type SlotsFrom = (thread: string, at: number | null) => PricedSlot[];
const priceOf = (slots: PricedSlot[]): number => sumOf(slots, (slot) => slot.usdPerToken);

function carriersOf({ loads }: SessionEvents, slotsFrom: SlotsFrom): Carrier[] {
  const threads = [...groupBy(loads, (load) => load.thread).values()];
  return [...groupBy(threads, (own) => own.map((load) => load.listing).join()).values()].map((alike) => {
    const carrying = alike[0].map((_, nth) => alike.flatMap((own) => slotsFrom(own[0].thread, own[nth]?.at ?? null)));
    return {
      listings: alike[0].map((load) => load.listing),
      requests: carrying.map((slots) => sumOf(slots, (slot) => slot.requests)),
      usdPerToken: carrying.map(priceOf),
    };
  });
}

function hooksOf({ hookRuns }: SessionEvents, slotsFrom: SlotsFrom): DigestedRuns[] {
  return [...groupBy(hookRuns, (run) => `${run.channel}\0${run.firing}\0${run.script}`).values()].map((runs) => {
    const { channel, firing, script } = runs[0];
    const ending = (outcome: string): number => runs.filter((run) => run.outcome === outcome).length;
    return {
      channel,
      firing,
      script,
      runs: runs.length,
      lastAt: maxOf(runs, (run) => run.at),
      blocks: ending('blocked'),
      interventions: ending('blocked') + ending('context'),
      failures: ending('failed'),
      ms: runs.some((run) => run.durationMs !== null) ? sumOf(runs, (run) => run.durationMs ?? 0) : null,
      charUsd: sumOf(runs, ({ addedChars, thread, at }) =>
        addedChars ? addedChars * priceOf(slotsFrom(thread, at)) : 0,
      ),
    };
  });
}

function hiddenKinds({ calls, possibleUses }: SessionEvents, uses: DigestedUse[]): ComponentKind[] {
  const made = (tools: string[]): number =>
    sumOf(calls, (call) => (tools.includes(call.tool ?? '') && !FAILED.includes(call.outcome) ? call.calls : 0));
  const named = (kind: ComponentKind): number => sumOf(uses, (use) => (familyOf(use.kind) === kind ? use.uses : 0));
  const hidden = CALLED_THROUGH.filter(([kind, tools]) => {
    // A slash invocation makes no call.
    const typed = possibleUses.some((use) => use.kind === kind && use.name === null);
    return Math.max(made(tools), Number(typed)) > named(kind);
  }).map(([kind]) => kind);
  const unnamed = calls.some(({ tool, outcome }) => tool === null && outcome !== 'unknownTool');
  if (unnamed) return [...hidden, 'mcp-server', 'mcp-tool'];
  return made(RESOURCE_READS) > Math.max(named('mcp-server') - named('mcp-tool'), 0)
    ? [...hidden, 'mcp-server']
    : hidden;
}

/** Labels count where nothing else shows the use. An MCP prompt is a command, and a use of its server. */
function usesOf({ uses, labels }: SessionEvents): DigestedUse[] {
  const servers = [...uses, ...labels].flatMap((use): DigestedUse[] => {
    const server = familyOf(use.kind) === 'skill' && mcpServerOf(use.name);
    return server ? [{ ...use, kind: 'mcp-server', name: server }] : [];
  });
  return [...groupBy([...uses, ...labels, ...servers], componentKey).values()].flatMap((own) =>
    own.filter((use, nth) => nth === 0 || uses.includes(use)),
  );
}

function requestsByModel(slots: Slot[]): [string, number][] {
  return [...groupBy(slots, (slot) => slot.model)]
    .map(([model, own]): [string, number] => [model, sumOf(own, (slot) => slot.requests)])
    .sort((a, b) => b[1] - a[1]);
}

/** Null for a session with neither requests nor uses, which says nothing. Hooks alone show uses, but no requests. */
export function digestOf(session: string, events: SessionEvents, book: PriceBook): SessionDigest | null {
  const { slots, loads, calls, counts } = events;
  const uses = usesOf(events);
  const startedAt = slots[0]?.firstAt ?? Math.min(...uses.map((use) => (use.kind === 'hook' ? Infinity : use.firstAt)));
  if (startedAt === Infinity) return null;
  // Side requests, such as those for a title, are sent without the harness.
  const carrying = slots.filter(({ purpose }) => purpose !== 'side').map((slot) => priced(slot, book));
  const byThread = groupBy(carrying, (slot) => slot.thread);
  const slotsFrom: SlotsFrom = (thread, at) => byThread.get(thread)?.filter((slot) => slot.lastAt >= (at ?? 0)) ?? [];

  const turns = slots.filter(({ purpose, thread }) => purpose === 'turn' && thread === '');
  const counted = (kind: string): number => counts.find((row) => row.kind === kind)?.count ?? 0;
  const ended = calls.filter(({ outcome }) => outcome !== 'noResult');
  return {
    session,
    client: 'unknown',
    person: null,
    project: null,
    ...events.sessions[0],
    startedAt,
    standsAlone: turns.length > 0 && !loads.some(({ at }) => at !== null && at < startedAt - INHERITED_AFTER_MS),
    hidden: hiddenKinds(events, uses),
    requestsByModel: requestsByModel(slots),
    model: requestsByModel(turns)[0]?.[0] ?? null,
    costUsd:
      !slots[0] || slots.some((slot) => slot.unpriced > 0) ? null : sumOf(slots, (slot) => slot.costNanoUsd) / 1e9,
    usdPerToken: priceOf(carrying),
    prompts: counted('prompt'),
    calls: sumOf(ended, (call) => call.calls),
    failedCalls: sumOf(ended, (call) => (FAILED.includes(call.outcome) ? call.calls : 0)),
    retries: counted('api-error'),
    compactions: counted('compaction'),
    tools: [...new Set(ended.flatMap(({ tool }) => tool ?? []))],
    failures: ended.flatMap(({ tool, outcome }) => (FAILURE_OF[outcome] ? [[FAILURE_OF[outcome], tool]] : [])),
    carriers: carriersOf(events, slotsFrom),
    uses,
    filesRead: events.possibleUses.flatMap(({ kind, name }) => (name ? [{ kind, name }] : [])),
    hooks: hooksOf(events, slotsFrom),
  };
}
