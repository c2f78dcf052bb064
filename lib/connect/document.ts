import { isDeepStrictEqual } from 'node:util';
import * as toml from '@decimalturn/toml-patch';
import * as jsonc from 'jsonc-parser';
import { isObject } from '@/collectors/fields';
import type { Json } from '@/collectors/format';
import { bracketsAreTooDeep, MOST_NESTING } from '@/collectors/harness/nesting';
import type { SettingsFile } from '@/collectors/settings';
import { editJson } from './json-edit';

export type Path = (string | number)[];
type Syntax = SettingsFile['syntax'];

const BYTE_ORDER_MARK = '\uFEFF';

/** Why a file is left alone. The message never quotes the file, which may hold secrets. */
export class Unusable extends Error {}

function parseToml(text: string): Json {
  try {
    return toml.parse(text);
  } catch (error) {
    const { line } = error as { line?: number };
    throw new Unusable(`it is not valid TOML${line ? ` (line ${line})` : ''}`);
  }
}

/** A new file ends its last line, so that appending to it works. */
const patchToml = (text: string, values: Json): string => toml.patch(text, values) + (text === '' ? '\n' : '');

function parseJson(text: string, syntax: Syntax): Json {
  const errors: jsonc.ParseError[] = [];
  const values: unknown = jsonc.parse(text, errors, { disallowComments: syntax === 'json' });
  if (errors[0])
    throw new Unusable(`it is not valid JSON (line ${text.slice(0, errors[0].offset).split('\n').length})`);
  if (!isObject(values)) throw new Unusable('it does not hold a JSON object');
  return values;
}

/** Whatever the prototypes, which the TOML parser leaves out. */
export const same = (a: unknown, b: unknown): boolean => isDeepStrictEqual(structuredClone(a), structuredClone(b));

const valueAt = (root: unknown, path: Path): unknown =>
  path.reduce((parent, key) => (parent as Json | null | undefined)?.[key], root);

/** The text of a settings file, edited one value at a time so that its comments and layout survive. */
export class Document {
  readonly #syntax: Syntax;
  readonly #mark: string;
  #body: string;
  values: Json;
  /** What was set, in order. Undefined is a removal. */
  readonly edits: { path: Path; value: unknown }[] = [];

  constructor(text: string | null, syntax: Syntax) {
    this.#syntax = syntax;
    this.#mark = text?.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
    const body = text?.slice(this.#mark.length) ?? '';
    this.#body = syntax === 'toml' || body.trim() ? body : '{}\n';
    if (bracketsAreTooDeep(body)) throw new Unusable(`it is nested over ${MOST_NESTING} deep`);
    this.values = this.#parse();
  }

  get text(): string {
    return this.#mark + this.#body;
  }

  get(path: Path): unknown {
    return valueAt(this.values, path);
  }

  /** Makes missing parents. Undefined removes the value. */
  set(path: Path, value: unknown): void {
    if (same(this.get(path), value)) return;
    this.#write(path, value);
    this.edits.push({ path, value });
  }

  /** Also removes each parent that would be left empty, unless the original file had it. */
  remove(path: Path, original?: Document): void {
    const isSpare = (parent: Path): boolean =>
      Object.keys(this.get(parent) ?? {}).length === 1 && original?.get(parent) === undefined;
    let top = path;
    while (top.length > 1 && isSpare(top.slice(0, -1))) top = top.slice(0, -1);
    this.#write(top, undefined);
    this.edits.push({ path, value: undefined });
  }

  #parse(): Json {
    return this.#syntax === 'toml' ? parseToml(this.#body) : parseJson(this.#body, this.#syntax);
  }

  #write(path: Path, value: unknown): void {
    const [above, key] = [path.slice(0, -1), path.at(-1) ?? ''];
    const inList = typeof key === 'number';
    const wanted = this.#parse();
    const parent = valueAt(wanted, above);
    if (parent === undefined) {
      this.#write(above, inList ? [value] : { [key]: value });
      return;
    }
    if (inList ? !Array.isArray(parent) : !isObject(parent)) {
      throw new Unusable(`"${above.join('.')}" is not ${inList ? 'a list' : 'a group of settings'}`);
    }
    if (value !== undefined) (parent as Json)[key] = value;
    else if (inList) (parent as unknown[]).splice(key, 1);
    else delete (parent as Json)[key];

    this.#body = this.#syntax === 'toml' ? patchToml(this.#body, wanted) : editJson(this.#body, path, value);
    this.values = this.#parse();
    // A key that occurs twice, for one, would make the edit miss.
    if (!same(this.values, wanted)) throw new Unusable(`"${path.join('.')}" cannot be changed safely`);
  }
}
