import { expect, test } from 'vitest';
import { byNeglect, foldTools, isUnused } from '@/app/components/inventory';
import type { ComponentRow } from '@/lib/core/answers';

function component(name: string, facts: Partial<ComponentRow> = {}): ComponentRow {
  const counts = { sessionsLoaded: 10, sessionsUsed: 0, uses: 0, promptChars: 100 };
  return { kind: 'skill', name, builtIn: false, lastUsedAt: null, ...counts, ...facts };
}

test('missing data is not non-use', () => {
  expect(isUnused(component('listed'))).toBe(true);
  expect(isUnused(component('use unseen', { sessionsUsed: null }))).toBe(false);
  expect(isUnused(component('loading unseen', { sessionsLoaded: null }))).toBe(false);
});

test('the heaviest unused component comes first and the unobservable last', () => {
  const rows = [
    component('unobservable', { sessionsUsed: null }),
    component('common', { sessionsUsed: 9 }),
    component('rare', { sessionsUsed: 1 }),
    component('light'),
    component('weighty', { promptChars: 5000 }),
  ];
  expect(rows.sort(byNeglect).map((row) => row.name)).toEqual(['weighty', 'light', 'rare', 'common', 'unobservable']);
});

test('a server stands for its own tools only', () => {
  const tools = ['mcp__my_docs__search', 'mcp__my_docs2__search'].map((name) => component(name, { kind: 'mcp-tool' }));
  const folded = foldTools([component('my_docs', { kind: 'mcp-server' }), ...tools]);
  expect(folded.map((row) => row.name)).toEqual(['my_docs', 'mcp__my_docs2__search']);
});
