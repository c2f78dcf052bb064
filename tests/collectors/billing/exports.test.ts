import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { readExport } from '@/collectors/billing/read-export';
import { decodeText } from '@/lib/core/billing/decode-text';
import { nanoUsdIn, parseNanoUsd } from '@/lib/core/billing/lines';
import { billedName, lineName, openAiCharge } from '@/lib/core/billing/names';
import { anthropicCost, anthropicUsage, exportText } from '../../support/billing';

const NAMES = ['anthropic-usage', 'anthropic-cost', 'openai-usage', 'openai-cost', 'cursor'];
const figures = (text, notation?) =>
  readExport(text, notation)[0].rows.map(({ day, line }) => [
    ...[day, lineName(line), line.tier],
    ...[line.input, line.cacheRead, line.cacheWrite, line.output, line.nanoUsd],
  ]);

test('each export gives token kinds that do not overlap, and exact money', () => {
  expect(figures(exportText('anthropic-usage')).slice(0, 3)).toEqual([
    ['2026-11-03', 'claude-sonnet-4-5', null, 12_000, 2_500_000, 140_000, 30_000, null],
    ['2026-11-03', 'claude-haiku-4-5', null, 1500, 0, 0, 250, null],
    ['2026-11-04', 'claude-haiku-4-5', 'batch', 2_000_000, 0, 0, 100_000, null],
  ]);
  expect(figures(exportText('anthropic-cost')).slice(1, 3)).toEqual([
    ['2026-11-03', 'claude-sonnet-4-5', null, 0, 0, 0, 0, 1_234_560_000_000],
    ['2026-11-03', 'web search', null, 0, 0, 0, 0, 20_000_000],
  ]);
  expect(figures(exportText('openai-usage'))).toEqual([
    ['2026-11-03', 'gpt-5', null, 200_000, 1_000_000, 0, 12_686, null],
    ['2026-11-03', 'gpt-5-mini', 'batch', 10_512, 0, 1000, 400, null],
    ['2026-11-05', 'gpt-5', null, 5000, 0, 0, 70, null],
  ]);
  expect(figures(exportText('openai-cost')).map((row) => row.at(-1))).toEqual([25e7, 112_686e7, 0, 2_878_000]);
  expect(figures(exportText('cursor'))).toEqual([
    ['2026-11-17', 'claude-sonnet-4-5-thinking', null, 800, 144_000, 2400, 3000, 125e7],
    ['2026-11-04', 'auto', 'plan', 1200, 30_000, 0, 800, 4e7],
    ['2026-11-04', 'auto', 'plan', 100, 0, 0, 20, 0],
    ['2026-11-03', 'gpt-5', null, 500, 0, 0, 0, 0],
    ['2026-11-03', 'gpt-5', null, 5000, 1000, 0, 100, 4e8],
  ]);
});

test('Cursor’s total shows when its first input column includes the second', () => {
  const header = 'Date,Model,Input (w/ Cache Write),Input (w/o Cache Write),Cache Read,Output Tokens,Total Tokens';
  expect(figures(`${header}\n2026-11-03,m,1200,1000,500,300,2000`)).toEqual([
    ['2026-11-03', 'm', null, 1000, 500, 200, 300, null],
  ]);
  expect(() => figures(`${header}\n2026-11-03,m,,1000,500,300,2000`)).toThrow('Line 2: Total Tokens is "2000"');
});

test('models match across spellings, and fees are told from models', () => {
  const spellings = ['Claude Haiku 3.5', 'Claude 3.5 Haiku', 'claude-3-5-haiku-20241022', 'claude-3-5-haiku-latest'];
  expect(new Set(spellings.map(billedName))).toEqual(new Set(['claude-haiku-3-5']));
  expect(['claude-opus-4-0', 'claude-opus-5-5[1m]', 'gpt-4.1-2025-04-14'].map(billedName)).toEqual([
    'claude-opus-4',
    'claude-opus-5-5',
    'gpt-4.1',
  ]);
  expect(['priority | gpt-5, output', 'file search tool calls', 'whisper-1', null].map(openAiCharge)).toEqual([
    { model: 'gpt-5', fee: false },
    { model: 'file search tool calls', fee: true },
    { model: 'whisper-1', fee: false },
    { model: null, fee: false },
  ]);
});

test('amounts become nanodollars without a float', () => {
  fc.assert(
    fc.property(fc.bigInt(0n, 9n * 10n ** 15n), (nano) => {
      const digits = nano.toString().padStart(10, '0');
      const withPoint = (places) => `${digits.slice(0, -places)}.${digits.slice(-places)}`;
      expect(parseNanoUsd(withPoint(9), 'dollars')).toBe(Number(nano));
      expect(parseNanoUsd(withPoint(7), 'cents')).toBe(Number(nano));
    }),
  );
  const amounts = ['0E-6176', '1.5e-7', '-0.25', '1e99999', '', '.', '0x10'].map((text) =>
    parseNanoUsd(text, 'dollars'),
  );
  expect(amounts).toEqual([0, 150, -25e7, undefined, undefined, undefined, undefined]);
});

describe('a file that a spreadsheet saved again', () => {
  const format = (locale, options) => (date) =>
    new Intl.DateTimeFormat(locale, { timeZone: 'UTC', ...options }).format(date);
  const DATES = [
    format('de-DE', { dateStyle: 'short', timeStyle: 'short' }),
    format('en-US', { dateStyle: 'short', timeStyle: 'medium' }),
    format('en-GB', { dateStyle: 'short', timeStyle: 'short' }),
    format('en-US', { dateStyle: 'full' }),
    format('en-GB', { dateStyle: 'medium' }),
    format('ja-JP', { dateStyle: 'short' }),
    (date) => `${date.getTime() / 86_400_000 + 25_569}`,
    (date) => new Date(date.getTime() - 5.5 * 3_600_000).toISOString().replace('Z', '-05:30'),
  ];
  const saving = fc.record({
    name: fc.constantFrom(...NAMES),
    delimiter: fc.constantFrom(';', ',', '\t'),
    locale: fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN'),
    useGrouping: fc.boolean(),
    date: fc.constantFrom(...DATES),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    before: fc.constantFrom('', '\uFEFF', 'sep=;\n', 'Costs of the 24" screens\n\n'),
    after: fc.constantFrom('', '\n\n', '\nTotal;12', '\nExported by finance'),
  });

  test('gives the same figures', () => {
    fc.assert(
      fc.property(saving, ({ name, delimiter, locale, useGrouping, date, newline, before, after }) => {
        const number = new Intl.NumberFormat(locale, { useGrouping, maximumFractionDigits: 9 });
        const resave = (cell) => {
          if (/^\d{4}-\d\d-\d\d/.test(cell)) return date(new Date(/T[\d:]+$/.test(cell) ? `${cell}Z` : cell));
          return /^[\d.]+(E-\d+)?$/.test(cell) ? number.format(Number(cell)) : cell;
        };
        const rows = Papa.parse(exportText(name).trim()).data.map((row) => row.map(resave));
        const text = (before + Papa.unparse(rows, { delimiter, newline: '\n' }) + after).replaceAll('\n', newline);
        expect(figures(text)).toEqual(figures(exportText(name)));
      }),
      { numRuns: 300 },
    );
  });

  test('is refused where a date could be read two ways, until told', () => {
    const text = anthropicCost([['03/04/2026', 'm', 'w', 1]]);
    expect(() => figures(text)).toThrow(
      'Line 2: usage_date_utc is "03/04/2026", which could be 2026-04-03 or 2026-03-04. Say which comes first: --dates dmy or --dates mdy.',
    );
    expect(figures(text, { dates: 'mdy' })[0][0]).toBe('2026-03-04');
    expect(figures(`${text}\n13/04/2026,m,w,1`)[0][0]).toBe('2026-04-03');
    expect(() => figures(`${text}\n13/04/2026,m,w,1\n04/13/2026,m,w,1`)).toThrow('Line 2');
  });

  test('is refused where a number could be read two ways, until told', () => {
    const text = 'Title\nusage_date_utc;cost_usd\n2026-11-03;1.234';
    const total = (csv, notation?) => nanoUsdIn(readExport(csv, notation)[0].rows.map(({ line }) => line)) / 1e9;
    expect(() => total(text)).toThrow('Line 3: cost_usd is "1.234", which could be 1.234 or 1234. Say which mark');
    expect(total(text, { decimal: 'comma' })).toBe(1234);
    expect(total(`${text}\n2026-11-03;0,5`)).toBe(1234.5);
    expect(total(text.replaceAll(';', ','))).toBe(1.234);
    expect(() => total('usage_date_utc,cost_usd\n2026-11-03,"1,234"')).toThrow('could be 1234 or 1.234');
    expect(total('usage_date_utc,cost_usd\n2026-11-03,"$1,234.50"\n2026-11-03,($0.25)')).toBe(1234.25);
  });
});

test.each([
  ['', 'It is empty'],
  ['name,amount\nx,1', 'It starts "name,amount". Known are: Anthropic’s usage export'],
  ['PK\x03\x04\0\0', 'It is a workbook'],
  [Buffer.from(exportText('cursor').replace(/[^,\n]/g, 'é'), 'utf16le').toString(), 'UTF-16'],
  ['start_time,end_time,start_time_iso,end_time_iso\n1,2,3,4', 'no usage'],
  ['start_time,num_model_requests,input_tokens\n1793664000,1,1', 'has no column input_cached_tokens or output_tokens'],
  ['start_time,amount_value,amount_currency\n1793664000,1,eur', 'Only US dollars'],
  ['start_time,end_time,amount_value\n1793667600,1793754000,1', 'past the end of the UTC day'],
  ['usage_date_utc,cost_usd,cost_usd\n2026-11-03,1,2', 'two columns named cost_usd'],
  [anthropicCost([['2026-11-03', 'm', 'w', '0,5']]), 'Line 2 has more cells'],
  [anthropicCost([['2026-11-03', '"m', 'w', 1]]), 'quotation mark'],
  [anthropicCost([['2026-11-03', 'm']]), 'Line 2 ends before the column cost_usd'],
  [anthropicCost([['2026-11-03', 'm', 'w', 'NaN']]), 'Line 2 has no number for cost_usd'],
  [
    anthropicCost([
      ['2026-11-03', '"two\nlines"', 'w', 1],
      ['2026-11-03', 'm', 'w', '€5'],
    ]),
    'Line 4: cost_usd is "€5"',
  ],
  [anthropicCost([['2026-02-30', 'm', 'w', 1]]), 'is not a date'],
  [anthropicCost([['2206-02-03', 'm', 'w', 1]]), 'in the future'],
  [anthropicUsage([['2026-11-03', 'm', '', -1, 0, 0]]), 'not a whole number'],
  [anthropicUsage([['2026-11-03', 'm', '', '1.23E+11', 0, 0]]), 'a spreadsheet has rounded'],
])('bad file %# is refused with its cause', (text, cause) => {
  expect(() => readExport(text)).toThrow(cause);
});

test('a name that reads like a total or a comment does not lose its row', () => {
  const rows = ['Total Rewards,2026-11-03,m,2', '#ops,2026-11-03,m,3', 'Total,,,5', '# Saved by hand, in Excel'];
  const text = ['workspace,usage_date_utc,model,cost_usd', ...rows].join('\n');
  expect(figures(text).map((row) => row.at(-1))).toEqual([2e9, 3e9]);
});

test('Excel’s "Unicode text" and its Windows-1252 CSV give the same figures', () => {
  const text = 'usage_date_utc\tmodel\tworkspace\tcost_usd\r\n2026-11-03\tm\tBüro\t1\u00a0234,5\r\n';
  const utf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const bytes of [utf16(), utf16().swap16(), Buffer.from(text, 'latin1')]) {
    expect(readExport(decodeText(bytes))).toEqual(readExport(text));
  }
  expect(figures(text)[0].at(-1)).toBe(1234.5e9);
});
