import type { Random } from './random';

const NOUNS = (
  'order invoice account ledger queue session token cursor batch schema route handler client cache index payload ' +
  'report customer refund webhook worker snapshot migration shipment price locale tenant record filter layout'
).split(' ');
const VERBS = 'load parse check update merge render retry store build resolve format send split close map'.split(' ');
const LINKS = ['before', 'after', 'so that we', 'unless we', 'and then', 'while we', 'but never', 'in order to'];
const FOREIGN = ['—', '→', '✓', 'größe', 'café', '“quoted”', '주문 내역', '請求書', 'ошибка', '🚀', '└──', '±0.5 µs'];

/** Makes one line of text. `extra` is a word to work in, which may be non-ASCII. */
type Phrase = (random: Random, extra: string) => string;

export function noun(random: Random): string {
  return random.pick(NOUNS);
}

export function task(random: Random): string {
  return `${random.pick(VERBS)} the ${noun(random)} ${noun(random)}`;
}

export function symbol(random: Random): string {
  const object = noun(random);
  return `${random.pick(VERBS)}${object.charAt(0).toUpperCase()}${object.slice(1)}`;
}

export function sourcePath(random: Random): string {
  return `src/${noun(random)}/${random.pick(VERBS)}-${noun(random)}.ts`;
}

const PROSE: Phrase[] = [
  (r, extra) => `We ${task(r)} ${r.pick(LINKS)} ${task(r)} (${extra}), ${r.pick(LINKS)} ${task(r)}.`,
  (r, extra) => `- \`${symbol(r)}\` in ${sourcePath(r)} should ${task(r)}: "${extra}".`,
  (r) => `It is safer to ${task(r)} ${r.pick(LINKS)} ${task(r)}.\n`,
  (r, extra) => `${r.between(1, 9)}. **${extra}**: ${task(r)}, ${r.pick(LINKS)} ${task(r)}.`,
];

const CODE: Phrase[] = [
  (r) => `import { ${symbol(r)} } from "../${sourcePath(r)}";`,
  (r) => `\nexport async function ${symbol(r)}(${noun(r)}: string, limit = ${r.between(1, 500)}) {`,
  (r) => `  const ${noun(r)} = await ${symbol(r)}(${noun(r)}.id, { ${noun(r)}: true });`,
  (r, extra) => `  if (!${noun(r)}) throw new Error("Cannot ${task(r)}: \\"${extra}\\"\\n");`,
  (r) => `\treturn ${noun(r)}s.filter((item) => /^\\d+\\.\\w{${r.between(2, 9)}}$/.test(item.${noun(r)}));\n}`,
  (r, extra) => `    // ${task(r)} ${r.pick(LINKS)} ${task(r)} ${extra}`,
  // Source that quotes a transcript's own keys, as real tool output does now and then.
  (r) => `  { "type": "${r.pick(['user', 'assistant', noun(r)])}", "usage": { "${noun(r)}": ${r.between(0, 9999)} } },`,
];

const LOG: Phrase[] = [
  (r, extra) => ` PASS ${sourcePath(r)} > can ${task(r)} ${extra} (${r.between(1, 900)} ms)`,
  (r) => `${sourcePath(r)}:${r.between(1, 400)}:  ${symbol(r)}("${noun(r)}");`,
  (r) => `    at ${symbol(r)} (${sourcePath(r)}:${r.between(1, 400)}:${r.between(1, 80)})`,
  (r, extra) => `{"level":"info","msg":"${task(r)} ${extra}","took":${r.between(1, 3000)}}`,
  (r) => `${r.hex(4)}\t${task(r)}`,
  (r) => (r.chance(0.2) ? `\u001b[33mwarning\u001b[0m ${task(r)}\r` : ` M ${sourcePath(r)}`),
];

const OPAQUE: Phrase[] = [(r) => Buffer.from(r.hex(96), 'hex').toString('base64')];

export const STYLES = { prose: PROSE, code: CODE, log: LOG, opaque: OPAQUE };
export type Style = keyof typeof STYLES;

export function phrase(random: Random, style: Style, foreign: boolean): string {
  const extra = foreign && random.chance(0.3) ? random.pick(FOREIGN) : noun(random);
  return random.pick(STYLES[style])(random, extra);
}
