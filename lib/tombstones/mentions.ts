// Finds a person and their sessions in free text: paths, messages and notes.

/** A shorter id, such as `1` or `default`, turns up in text by chance. */
const LEAST_ID_CHARS = 12;
const IDS_PER_PATTERN = 500;
const ERASED = '(erased)';

const anyOf = (texts: string[]): string =>
  texts
    .toSorted((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'))
    .join('|');

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [];
}

export class Mentions {
  readonly #patterns: RegExp[] = [];

  constructor(names: string[], sessions: string[]) {
    for (const name of names) {
      const spellings = [name, encodeURIComponent(name), `${new URLSearchParams({ n: name })}`.slice(2)];
      // Whole names only, so that erasing `ann` spares `ann-marie` and `ann.lee@example.com`.
      const whole = `(?<![\\p{L}\\p{N}_][.@-]?)(?:${anyOf(spellings)})(?![.@-]?[\\p{L}\\p{N}_])`;
      this.#patterns.push(new RegExp(whole, name.includes('@') ? 'giu' : 'gu'));
    }
    const ids = sessions.filter((id) => id.length >= LEAST_ID_CHARS);
    for (let from = 0; from < ids.length; from += IDS_PER_PATTERN) {
      const some = anyOf(ids.slice(from, from + IDS_PER_PATTERN));
      this.#patterns.push(new RegExp(`(?<![a-zA-Z0-9])(?:${some})(?![\\w-])`, 'g'));
    }
  }

  /** In any string within the value. */
  foundIn(value: unknown): boolean {
    const text = textsIn(value).join('\n');
    return this.#patterns.some((pattern) => text.search(pattern) >= 0);
  }

  redact(text: string): string {
    return this.#patterns.reduce((redacted, pattern) => redacted.replace(pattern, ERASED), text);
  }
}
