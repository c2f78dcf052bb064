// Reads the files back, knowing nothing of how they were made, and holds the ledger against them.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { MINUTE_MS } from '@/lib/core/durations';
import { generateHistory, generateStorm, type Ledger } from '@/lib/demo/generate';
import { type Call, type Request, readThreads } from './read-threads';

const NOW = Date.parse('2027-01-14T11:20:00Z');
const scratch = mkdtempSync(join(tmpdir(), 'harnessmeter-truth-'));
afterAll(() => rmSync(scratch, { recursive: true }));

let ledger: Ledger;
let threads: ReturnType<typeof readThreads>;
beforeAll(() => {
  ({ ledger } = generateHistory(join(scratch, 'team'), { seed: 11, now: NOW, days: 60, people: 6 }));
  threads = readThreads(join(scratch, 'team'));
}, 120_000);

const distinct = <T>(values: T[]) => [...new Set(values)].sort();
const atFault = (signal: string) => distinct(ledger.confusions.filter((c) => c.signal === signal).map((c) => c.call));
const callsWhere = (holds: (call: Call, before: Call[]) => unknown) =>
  distinct(
    threads.flatMap(({ calls }) =>
      calls.filter((call, index) => holds(call, calls.slice(Math.max(0, index - 2), index))).map((call) => call.id),
    ),
  );

describe('cache misses', () => {
  let steps: [Request, Request][];
  beforeAll(() => {
    steps = threads.flatMap(({ requests }) =>
      requests.flatMap((request, index) =>
        index === 0 || request.afterCompaction ? [] : [[requests[index - 1], request]],
      ),
    );
  });

  it('are the requests that read less than the one before left, and no others', () => {
    const found = new Map<string, number>();
    for (const [before, request] of steps) {
      const reusable = before.read + (before.written || before.uncached);
      if (request.read < reusable) found.set(request.id, reusable - request.read);
    }
    const misses = ledger.cacheMisses.filter((miss) => !miss.summarises);
    expect(distinct(misses.map((miss) => miss.request))).toEqual(distinct([...found.keys()]));
    // Behind the gateway the few tokens that are never cached cannot be told from the rest.
    const wrong = misses.filter(
      (miss) => Math.abs((found.get(miss.request) ?? 0) - miss.missedTokens) > (miss.cause === 'gateway' ? 300 : 0),
    );
    expect(wrong).toEqual([]);
  });

  it('show the cause that the ledger gives', () => {
    const byId = new Map(steps.map((step) => [step[1].id, step]));
    const marks = {
      model: 'model',
      effort: 'effort',
      speed: 'speed',
      upgrade: 'version',
      tools: 'tools',
      system: 'system',
    };
    for (const { request, cause, shown, summarises, serverReason } of ledger.cacheMisses) {
      if (summarises) continue;
      const [before, after] = byId.get(request) ?? [];
      expect(after.serverReason ?? null).toBe(serverReason);
      if (cause in marks) expect(before[marks[cause]] !== after[marks[cause]], `${cause} at ${request}`).toBe(shown);
      if (cause === 'idle') expect(after.at - before.at).toBeGreaterThan(4 * MINUTE_MS);
    }
  });

  it('come with every cause and every look-alike', () => {
    expect(distinct(ledger.cacheMisses.map((miss) => miss.cause))).toHaveLength(9);
    expect(distinct(Object.values(ledger.cacheLookAlikes))).toHaveLength(7);
  });
});

describe('confusions', () => {
  it('hold every refused call', () => {
    expect(atFault('unknown-tool')).toEqual(callsWhere((call) => call.result?.includes('No such tool available')));
    expect(atFault('invalid-input')).toEqual(callsWhere((call) => call.result?.includes('InputValidationError')));
  });

  it('hold every third identical call that does not wait on purpose', () => {
    const same = (one: Call, other: Call) =>
      one.name === other.name && one.input === other.input && one.result === other.result;
    const repeats = (call: Call, before: Call[]) => before.filter((earlier) => same(call, earlier)).length === 2;
    expect(atFault('loop')).toEqual(
      callsWhere((call, before) => repeats(call, before) && !call.input.includes('sleep')),
    );
  });

  it('put a sibling switch on a call that came to nothing, in the reply before the sibling', () => {
    const switches = ledger.confusions.filter(({ signal }) => signal === 'sibling-switch');
    const byId = new Map(switches.map((one) => [one.followedBy, one]));
    const followers = callsWhere(({ id, name, request }, before) => {
      const [first, entry] = [before.at(-1), byId.get(id)];
      if (!first || first.id !== entry?.call || first.request === request) return false;
      const fruitless = first.failed || /^(No (matches|files) found|\[\])$/.test(first.result ?? '');
      return fruitless && first.name === entry.fromTool && name === entry.toTool;
    });
    expect(followers).toHaveLength(switches.length);
  });

  it('blame the shell only where the dedicated tool was loaded', () => {
    const meant = new Map(ledger.confusions.filter((c) => c.signal === 'shell-instead').map((c) => [c.call, c.toTool]));
    const blamed = callsWhere(
      ({ id, name, tools }) => name === 'Bash' && meant.has(id) && (tools?.includes(meant.get(id)) ?? true),
    );
    expect(blamed).toEqual(atFault('shell-instead'));
    const excused = callsWhere(
      ({ id, tools }) => ledger.callLookAlikes[id] === 'search-tool-not-offered' && tools?.includes('Grep'),
    );
    expect(excused).toEqual([]);
  });

  it('come with every signal and every look-alike, and more often among many tools', () => {
    expect(distinct(ledger.confusions.map(({ signal }) => signal))).toHaveLength(6);
    expect(distinct(Object.values(ledger.callLookAlikes))).toHaveLength(12);
    const faulty = new Set(ledger.confusions.map(({ call }) => call));
    const rate = (among: (count: number) => boolean) => {
      const calls = callsWhere(({ tools }) => tools && among(tools.length));
      return calls.filter((id) => faulty.has(id)).length / calls.length;
    };
    expect(rate((count) => count > 15)).toBeGreaterThan(1.3 * rate((count) => count <= 15));
  });
});

describe('incidents', () => {
  it('are planted once each, and left out on request', () => {
    const kinds = ledger.planted.sessions.map(({ kind }) => kind).filter((kind) => kind !== 'gateway');
    expect([kinds.length, distinct(kinds).length]).toEqual([16, 16]);
    const calm = generateHistory(join(scratch, 'calm'), { seed: 11, now: NOW, days: 10, people: 2, incidents: false });
    expect(calm.ledger.planted).toEqual({ sessions: [] });
  });

  it('include a storm of 292 agents in two minutes, under the limit of 64 at once', () => {
    const { agents } = generateStorm(join(scratch, 'storm'), { seed: 1, start: NOW });
    const lives = readThreads(join(scratch, 'storm')).filter((thread) => thread.agentId);
    expect(distinct(lives.map(({ agentId, from }) => `${agentId} ${from}`))).toEqual(
      distinct(agents.map(({ agentId, at }) => `${agentId} ${at}`)),
    );
    expect(lives).toHaveLength(292);
    expect(agents[291].at - NOW).toBeLessThanOrEqual(2 * MINUTE_MS);
    const running = agents.map(({ at }) => lives.filter(({ from, to }) => from <= at && at <= to).length);
    expect(Math.max(...running)).toBeLessThanOrEqual(64);
  });
});
