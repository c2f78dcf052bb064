import { sumOf } from '@/lib/core/collections';
import { formatCount } from '@/lib/core/format';
import { median, type Section, type Target, table } from '../section';
import { isFast, type Measured, type Row, TIMES } from './engine';
import { MONTHS, PERIOD_DAYS } from './team';

const MOST_NAMED = 3;

const isFlat = ({ scope, tenth, full }: Row): boolean => scope === 'history' || full <= tenth * TIMES.history;
const figure = (value: number): string => (value < 10 ? value.toFixed(1) : formatCount(Math.round(value)));

function cellsOf(row: Row): string[] {
  const { name, empty, tenth, full, raw } = row;
  const atLeast = row.rawIsLeast ? '≥ ' : '';
  const missed = [...(isFast(row) ? [] : ['speed']), ...(isFlat(row) ? [] : ['growth'])].join(', ');
  const ratios = [atLeast + figure(raw / full), figure(full / empty), (full / tenth).toFixed(2)];
  return [`\`${name}\``, missed, ...[empty, tenth, full].map(figure), atLeast + figure(raw), ...ratios];
}

function targetOf(work: string, target: string, rows: Row[], meets: (row: Row) => boolean): Target {
  const missed = rows.filter((row) => !meets(row)).sort((a, b) => b.full - a.full);
  const named = missed.slice(0, MOST_NAMED).map(({ name, full }) => `\`${name}\` (${figure(full)} ms)`);
  const slowest = missed.length > 0 ? `; the slowest of the rest: ${named.join(', ')}` : '';
  return { work, target, measured: `${rows.length - missed.length} of ${rows.length} do${slowest}`, met: !slowest };
}

export function describeEngine(engine: string, { rows, requests, sessions, bytes, derivingMs }: Measured): Section {
  const served = rows.filter(({ name, scope }) => name.startsWith('/') && scope !== 'history');
  const work = `Each page and read route, ${formatCount(requests)} requests, ${engine}`;
  const deriving = [...derivingMs].map(([name, ms]) => `${name} ${(ms / 1000).toFixed(1)} s`).join(', ');
  const perRequest = (total: number) => formatCount(Math.round(total / requests));
  const header = [
    'Read',
    'Misses',
    'Empty',
    'A tenth',
    'Full',
    'Raw facts',
    'Raw ÷ full',
    'Full ÷ empty',
    'Full ÷ tenth',
  ];
  const text = [
    `### ${formatCount(requests)} requests, ${engine}`,
    `${formatCount(sessions)} sessions over ${MONTHS * PERIOD_DAYS} days. Each request takes ${perRequest(sumOf(Object.values(bytes), Number))} bytes with its tool calls and indexes, of which ${perRequest(bytes.events)} are events. Deriving the last ${PERIOD_DAYS} days: ${deriving}. The median page or route takes ${figure(median(served.map(({ full }) => full)))} ms. Times are in milliseconds.`,
    table(header, rows.map(cellsOf), 2),
  ].join('\n\n');
  const speed = `${TIMES.raw} times faster than from raw facts, or within ${TIMES.empty} times an empty database's time`;
  const growth = 'Ten times the history adds at most half';
  return { text, targets: [targetOf(work, speed, served, isFast), targetOf(work, growth, served, isFlat)] };
}
