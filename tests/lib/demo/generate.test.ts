import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, relative } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { DAY_MS } from '@/lib/core/durations';
import { utcDay } from '@/lib/core/instants';
import { generateHistory, type History, type HistoryOptions, type Totals } from '@/lib/demo/generate';
import { filesUnder, linesUnder, measureShape, quantile } from './read-history';

const NOW = Date.parse('2027-01-14T11:20:00Z');
const SLOW = 120_000;
const scratch = mkdtempSync(join(tmpdir(), 'harnessmeter-demo-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function generate(options: Partial<HistoryOptions>) {
  const folder = mkdtempSync(join(scratch, 'history-'));
  return { folder, ...generateHistory(folder, { seed: 1, now: NOW, days: 5, people: 3, ...options }) };
}

function fingerprint(folder: string): string {
  const hash = createHash('sha256');
  for (const path of filesUnder(folder)) hash.update(relative(folder, path)).update(readFileSync(path));
  return hash.digest('hex');
}

function hitRate({ inputTokens, cacheReadTokens, cacheWriteTokens }: Totals): number {
  return cacheReadTokens / (inputTokens + cacheReadTokens + cacheWriteTokens);
}

function expectWithin(name: string, value: number, least: number, most: number): void {
  expect.soft(value, name).toBeGreaterThanOrEqual(least);
  expect.soft(value, name).toBeLessThanOrEqual(most);
}

describe.each([undefined, 10e6])('a history of %s bytes', (bytes) => {
  it('is the same for the same options, and differs by seed', () => {
    const [first, again, other] = [1, 1, 2].map((seed) => generate({ seed, bytes }));
    expect(fingerprint(again.folder)).toBe(fingerprint(first.folder));
    expect(again.ledger).toEqual(first.ledger);
    expect(fingerprint(other.folder)).not.toBe(fingerprint(first.folder));
  });

  it.each(['2027-01-14T11:20:00Z', '2027-01-10T00:00:01Z'])('runs up to %s and no further', (end) => {
    const now = Date.parse(end);
    const { folder } = generate({ now, bytes });
    const times = [...linesUnder(folder)].flatMap(({ line }) => (line.timestamp ? [Date.parse(line.timestamp)] : []));
    expectWithin('last line', Math.max(...times), now - 300_000, now);
    expect(Math.min(...times)).toBeGreaterThanOrEqual(now - 5 * DAY_MS);
  });
});

it('refuses a history with nobody in it', () => {
  expect(() => generate({ people: 0 })).toThrow(/one person/);
});

describe('a sized history', () => {
  it.each([1, 2, 3, 4])('is within 3 percent of its size with seed %i', (seed) => {
    const { folder, files, bytes } = generate({ seed, days: seed ** 3, bytes: 10e6 });
    const sizes = filesUnder(folder).map((path) => statSync(path).size);
    expect({ files, bytes }).toEqual({ files: sizes.length, bytes: sizes.reduce((sum, size) => sum + size) });
    expectWithin('bytes', bytes, 9.7e6, 10.3e6);
  });

  it('has the shape of real ones', { timeout: SLOW }, () => {
    const { folder, ledger } = generate({ days: 90, people: 4, bytes: 200e6 });
    const shape = measureShape(folder);
    expectWithin('lines per request', shape.linesPerRequest, 5, 11);
    expectWithin('requests per GB', shape.requestsPerGb, 85_000, 111_000);
    // A fifth of a gigabyte holds few files, so their count strays further than at full size.
    expectWithin('transcripts per GB', shape.transcriptsPerGb, 800, 1100);
    expectWithin('assistant lines per request', shape.assistantLinesPerRequest, 1.5, 2);
    expectWithin('share of tool results', shape.resultShare, 0.35, 0.53);
    expectWithin('median result', shape.resultMedian, 1700, 2300);
    expectWithin('p99 result', shape.resultP99, 36_000, 54_000);
    expectWithin('results over 1 MiB', shape.resultsOverMib, 1, 20);
    expectWithin('failed calls', shape.errorRate, 0.05, 0.13);
    expectWithin('non-ASCII lines', shape.nonAsciiShare, 0.02, 0.3);
    expectWithin('cache hit rate', hitRate(ledger.totals), 0.95, 0.98);
  });
});

describe("the demo's history", () => {
  let history: History;
  const kinds = new Set<string>();
  const requests = new Map<string, { day: string; session: string; output: number; read: number }>();

  beforeAll(() => {
    const { folder, ...generated } = generate({ days: 90, people: 6 });
    history = generated;
    for (const { path, line } of linesUnder(folder)) {
      kinds.add(`${line.version} ${line.subtype ?? line.attachment?.type ?? line.type}`);
      if (line.forkedFrom) kinds.add('branch');
      const { requestId, usage } = line.attachment?.came ?? { requestId: line.requestId, usage: line.message?.usage };
      if (!requestId) continue;
      const seen = requests.get(requestId);
      if (seen && seen.session !== line.sessionId && !line.forkedFrom) kinds.add('fork');
      if (basename(path).startsWith('agent-atester-')) kinds.add('teammate');
      requests.set(requestId, {
        day: line.timestamp.slice(0, 10),
        session: line.sessionId,
        output: Math.max(usage.output_tokens, seen?.output ?? 0),
        read: usage.cache_read_input_tokens,
      });
    }
  }, SLOW);

  it('is large enough to explore and small enough to start fast', () => {
    expectWithin('requests', history.ledger.totals.requests, 19_000, 26_000);
    expect(history.ledger.sessions).toBeGreaterThan(480);
    expect(history.bytes).toBeLessThan(210e6);
  });

  it('holds each request of the ledger, and no other', () => {
    const found = [...requests.values()];
    expect(history.ledger.totals).toMatchObject({
      requests: found.length,
      outputTokens: found.reduce((sum, request) => sum + request.output, 0),
      cacheReadTokens: found.reduce((sum, request) => sum + request.read, 0),
    });
  });

  it('has copies, teammates, every outcome and the lines of both clients', () => {
    const older = ['assistant', 'compact_boundary', 'api_error', 'skill_listing', 'nested_memory', 'local_command'];
    const newer = ['api-request', 'api-request-shape', 'model_call', 'deferred_tools_delta', 'instructions'];
    expect([...kinds]).toEqual(
      expect.arrayContaining([
        ...['branch', 'fork', 'teammate'],
        ...older.map((kind) => `2.1.150 ${kind}`),
        ...[...older, ...newer].map((kind) => `2.1.358 ${kind}`),
      ]),
    );
    expect(newer.filter((kind) => kinds.has(`2.1.150 ${kind}`))).toEqual([]);
    expect(Object.values({ ...history.ledger.toolCalls, ...history.ledger.compactions })).not.toContain(0);
  });

  it('caches well, and less well in subagents', () => {
    const { totals, byAgent } = history.ledger;
    expectWithin('hit rate', hitRate(totals), 0.95, 0.98);
    expect(hitRate(byAgent.Explore)).toBeLessThan(hitRate(byAgent.main) - 0.03);
  });

  it('has work on every recent day, and one day that a runaway session doubles', () => {
    const recentDays = Array.from({ length: 14 }, (_, back) => utcDay(NOW - back * DAY_MS));
    expect([...new Set([...requests.values()].map(({ day }) => day))]).toEqual(expect.arrayContaining(recentDays));
    const { costByDay, planted } = history.ledger;
    const { [planted.runaway?.day ?? '']: runaway, ...others } = costByDay;
    const weekdays = Object.entries(others).filter(([day]) => new Date(day).getUTCDay() % 6 !== 0);
    const usual = quantile(
      weekdays.slice(-20).map(([, cost]) => cost),
      0.5,
    );
    expectWithin('the runaway day', runaway / usual, 1.8, 2.7);
    expect(Math.max(...Object.values(others))).toBeLessThan(0.8 * runaway);
  });
});
