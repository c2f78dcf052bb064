import type { Random } from '@/lib/demo/random';
import { hostileJson, hostileText, repetitive } from './hostile';

type Slot = [parent: object, key: string];

function slotsIn(parent: object, slots: Slot[] = []) {
  for (const [key, value] of Object.entries(parent)) {
    slots.push([parent, key]);
    if (value && typeof value === 'object') slotsIn(value, slots);
  }
  return slots;
}

/** The value as JSON text, with a few members replaced, removed, repeated or put under another key. */
export function mutateJson(random: Random, value: unknown, changes = random.between(1, 3)): string {
  const root = { value: JSON.parse(JSON.stringify(value)) };
  const slots = slotsIn(root);
  const written: string[] = [];
  const originals = Array.from({ length: changes }, () => random.pick(slots)).map(([parent, key]) => {
    return { parent, key, original: structuredClone(parent[key]) };
  });
  for (const { parent, key, original } of originals) {
    const isMember = parent !== root && !Array.isArray(parent);
    const hostile = () =>
      // Clients put JSON inside strings too.
      typeof original === 'string' && /^[[{]/.test(original) && random.chance(0.7)
        ? JSON.stringify(mutateDocument(random, original))
        : hostileJson(random, original, key);
    const beside = (name: string, json: string) => `${JSON.stringify(original)},${JSON.stringify(name)}:${json}`;
    const kind = isMember ? random.between(0, 11) : -1;
    if (kind === 0) {
      delete parent[key];
      continue;
    }
    parent[key] = `@fuzz${written.length}@`;
    if (kind === 1) written.push(beside(key, hostile()));
    else if (kind === 2) written.push(beside('__proto__', '{"polluted":true}'));
    else if (kind === 3) written.push(beside(hostileText(random, key), JSON.stringify(original) ?? 'null'));
    else written.push(hostile());
  }
  return JSON.stringify(root.value).replace(/"@fuzz(\d+)@"/g, (_, index) => written[index]);
}

/** Replaces a few of its words, or adds to, drops or repeats its lines. */
export function mutateText(random: Random, text: string, changes = random.between(1, 3)): string {
  const lines = text.split('\n');
  for (let left = changes; left > 0; left -= 1) {
    const index = random.between(0, lines.length - 1);
    const line = lines[index];
    const parts = line.slice(0, 2000).split(/([\s,;:="]+)/);
    const at = random.between(0, parts.length - 1);
    lines[index] = random.pick([
      () => parts.with(at & ~1, hostileText(random, parts[at & ~1])).join(''),
      () => parts.with(at & ~1, hostileText(random, parts[at & ~1])).join(''),
      () => parts.with(at & ~1, hostileJson(random, null)).join(''),
      () => parts.toSpliced(at, 0, repetitive(random, line)).join(''),
      () => parts.toSpliced(at, 1).join(''),
      () => `${line}\n`.repeat(random.pick([0, 2, Math.ceil(60_000 / (line.length + 1))])),
    ])();
  }
  return lines.join('\n');
}

/** By its structure if it is JSON, and otherwise as text. */
export function mutateDocument(random: Random, text: string): string {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return mutateText(random, text);
  }
  return mutateJson(random, value);
}

export function mutateBytes(random: Random, original: Uint8Array | string): Buffer {
  let bytes = Buffer.from(original);
  for (let left = random.between(1, 3); left > 0 && bytes.length > 0; left -= 1) {
    // Headers and lengths are at the start.
    const at = random.between(0, Math.min(bytes.length - 1, random.pick([16, Infinity, Infinity])));
    const end = Math.min(bytes.length, at + random.pick([1, 4, 10, 300]));
    bytes = random.pick([
      () => bytes.fill(bytes[at] ^ (1 << random.between(0, 7)), at, at + 1),
      () => bytes.fill(random.between(0, 255), at, at + 1),
      () => bytes.fill(random.pick([0, 0x7f, 0x80, 0xff]), at, end),
      () => bytes.subarray(0, at),
      () => Buffer.concat([bytes.subarray(0, at), bytes.subarray(end)]),
      () => Buffer.concat([bytes.subarray(0, end), bytes.subarray(at)]),
    ])();
  }
  return bytes;
}

/** Mostly by its structure, and sometimes by its bytes. */
export function mutate(random: Random, text: string): Buffer {
  return random.chance(0.15) ? mutateBytes(random, text) : Buffer.from(mutateDocument(random, text));
}
