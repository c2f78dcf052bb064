// Values that break careless parsers.
import type { Random } from '@/lib/demo/random';

const words = (text: string) => text.split(' ');

const NUMBERS = words(
  '0 -0 -1 1 0.5 1e-320 1e21 1e308 1e999 -1e999 32768 99999999 100000000 2147483647 2147483648 4294967296 ' +
    '9007199254740991 9007199254740993 18446744073709551616 1577836800000 2840140800000 8640000000000001',
);
const DATES = words(
  '0000-01-01 0001-01-01 9999-12-31 2026-02-30 2020-01-01 2059-12-31 1970-01-01T00:00:00Z 2020-01-01T00:00:00Z ' +
    '2059-12-31T23:59:59.999Z +275760-09-13T00:00:00Z 2026-12-31T24:00:60+99:99 9999-W52 0000-W01 9999-12 0000-01',
);
const NAMES = words('__proto__ constructor toString hasOwnProperty length NaN null (none) .. * % _');
const MARKS = ['', ' ', '\0', '\ud800', '\udc00', '\\u0000', '\\', '"', "'", '\n', '\r', '\u2028', '\x1b[2J', '\ufeff'];
const WIDE = ['😀', 'İ', 'ﷺ', '\u202e', '$&', '${', '{a,b}', '",NULL}'];
const OTHER_TYPES = ['null', 'true', 'false', '[]', '{}', '[null]', '[[]]', '[{}]', '{"toString":1,"valueOf":1}'];
/** Each, repeated, makes some family of regular expressions backtrack. */
const UNITS = [
  ...' \t\n0aA*_-./\\<>([{"\'`#|,:@$=é',
  ...['a ', 'a/', 'a.', '../', '*a', '- ', '<a>', '](', '{a,b}', '1,', ' \n'],
];
/** At this length a quadratic pattern takes longer than the deadline. */
const LONG = 150_000;

export function repetitive(random: Random, seen = '') {
  const from = random.between(0, seen.length);
  const unit = (random.chance(0.4) && seen.slice(from, from + random.between(1, 24))) || random.pick(UNITS);
  return unit.repeat(random.pick([40, 257, 990, 3990, LONG]) / unit.length + 1);
}

/** In place of a text. Mostly part of it stays, so that the parser gets past its first check. */
export function hostileText(random: Random, original = '') {
  const at = random.pick([0, original.length, random.between(0, original.length)]);
  const [before, after] = [original.slice(0, at), original.slice(at)];
  return random.pick([
    () => random.pick([...NUMBERS, ...DATES]),
    () => random.pick(/^\d{4}-/.test(original) ? DATES : /^\d/.test(original) ? NUMBERS : NAMES),
    () => before + random.pick([...MARKS, ...WIDE]) + after,
    () => random.pick([...MARKS, ...NAMES]),
    () => before + repetitive(random, original) + random.pick([after, '!', '']),
    () => before,
  ])();
}

function nested(random: Random, key: string) {
  const depth = random.pick([20, 99, 240, 20_000]);
  const [open, close] = random.pick([
    ['[', ']'],
    [`{${JSON.stringify(key)}:`, '}'],
    [`[{${JSON.stringify(key)}:`, '}]'],
  ]);
  return `${open.repeat(depth)}[]${close.repeat(depth)}`;
}

/** In place of a value, as JSON text, which can say what no JavaScript value does. */
export function hostileJson(random: Random, original: unknown, key = 'a') {
  if (typeof original === 'number' && random.chance(0.7)) return random.pick(NUMBERS);
  if (typeof original === 'string' && random.chance(0.7)) return JSON.stringify(hostileText(random, original));
  const copy = JSON.stringify(original) ?? 'null';
  return random.pick([
    () => random.pick(OTHER_TYPES),
    () => random.pick(OTHER_TYPES),
    () => random.pick(NUMBERS),
    () => JSON.stringify(hostileText(random)),
    () => nested(random, key),
    () => `[${Array(Math.ceil(random.pick([1, 3000, LONG]) / copy.length)).fill(copy.replace(/^\[(.+)\]$/s, '$1'))}]`,
  ])();
}
