import { expect, test } from 'vitest';
import { toCsv } from '@/lib/core/csv';

test('names stay text in a spreadsheet, and numbers stay numbers', () => {
  const rows = [
    { branch: '=1+1', saved: -0.5, rate: null },
    { branch: '-a,"b"', saved: 1e-7, rate: 0 },
  ];
  expect(toCsv(rows)).toBe(`branch,saved,rate\n'=1+1,-0.5,\n"'-a,""b""",1e-7,0\n`);
});

test('counts become columns and lists become cells', () => {
  expect(toCsv([{ outcomes: { ok: 2, failed: 1 }, models: ['a', 'b'], builtIn: false }])).toBe(
    'outcomes.ok,outcomes.failed,models,builtIn\n2,1,a; b,false\n',
  );
});
