// A YAML file whose mistakes are reported by line.
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type YAMLError } from 'yaml';
import type { ZodType } from 'zod';
import { CONDITION_KEYS } from '@/lib/core/components/conditions';
import { isObject } from '../../fields';
import type { Json } from '../../format';
import { nearest } from '../nearest';
import { MOST_NESTING, yamlIsTooDeep } from '../nesting';

export type Steps = PropertyKey[];

/** The parser checks each key against all before it, which takes minutes in a huge file. */
const MOST_YAML_CHARS = 262_144;

/** The parser's own words mislead about what pasting leaves behind. */
function causeOf({ code, message }: YAMLError, line: string): string {
  if (line.startsWith('```')) return 'it is the fence of a Markdown code block. Delete it, and the one at the end';
  if (line.includes('\u00a0'))
    return 'it holds a no-break space, as text copied from a web page does. Type its spaces again';
  if (code !== 'BLOCK_AS_IMPLICIT_KEY') return message;
  return 'a key is out of place. Check the indentation, and put quotes round text that holds ": "';
}

export class YamlFile {
  readonly mistakes: { line: number; message: string }[] = [];
  /** Undefined when the text is not YAML. */
  readonly values: unknown;
  readonly document: Document;
  readonly #lines = new LineCounter();

  constructor(text: string) {
    const fits = text.length <= MOST_YAML_CHARS && !yamlIsTooDeep(text);
    this.document = parseDocument(fits ? text : '', {
      lineCounter: this.#lines,
      merge: true,
      prettyErrors: false,
      logLevel: 'error',
    });
    // Those after the first mostly follow from it.
    const [error] = this.document.errors;
    if (!fits) this.#refuse(1, `the file is over ${MOST_YAML_CHARS / 1024} KiB, or nested over ${MOST_NESTING} deep`);
    else if (error) {
      const { line } = this.#lines.linePos(error.pos[0]);
      this.#refuse(line, causeOf(error, text.split('\n')[line - 1] ?? ''));
    } else {
      try {
        // Through JSON, which refuses an alias that holds itself.
        this.values = JSON.parse(JSON.stringify(this.document.toJS() ?? {}));
      } catch (cause) {
        this.#refuse(1, (cause as Error).message.split('\n')[0] ?? '');
      }
    }
  }

  #refuse(line: number, cause: string): void {
    this.mistakes.push({ line, message: `Line ${line} is not valid YAML, so nothing in the file applies: ${cause}.` });
  }

  /** Of the last step that exists. */
  lineOf(steps: Steps): number {
    let [node, offset]: [unknown, number] = [this.document.contents, 0];
    for (const step of steps) {
      const pair = isMap(node)
        ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step))
        : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
    }
    return this.#lines.linePos(offset).line;
  }

  complain(steps: Steps, message: string): void {
    const line = this.lineOf(steps);
    this.mistakes.push({ line, message: `Line ${line}: ${message}` });
  }

  #unknownKey(steps: Steps, key: string, known: string[]): void {
    this.complain([...steps, key], `"${key}" is not a setting here. The nearest is "${nearest(key, known)}".`);
  }

  /** An empty value is an empty mapping. With `known`, other keys are mistakes. */
  mapping(steps: Steps, value: unknown, example: string, known?: string[]): Json {
    if (!isObject(value)) {
      if (value != null)
        this.complain(steps, `${String(steps.at(-1) ?? 'The file')} must be a mapping, such as "${example}".`);
      return {};
    }
    for (const key of Object.keys(value)) if (known && !known.includes(key)) this.#unknownKey(steps, key, known);
    return value;
  }

  /** Undefined after a mistake. */
  checked<Value>(steps: Steps, value: unknown, schema: ZodType<Value>): Value | undefined {
    const { data, error } = schema.safeParse(value);
    for (const issue of error?.issues ?? []) {
      const at = [...steps, ...issue.path];
      const field = String(at.findLast((step) => typeof step === 'string'));
      const holdsConditions = /^(delete-when|all|any)$/.test(field);
      if (issue.code === 'unrecognized_keys' && holdsConditions)
        for (const key of issue.keys) this.#unknownKey(at, key, CONDITION_KEYS);
      else if (issue.code === 'unrecognized_keys')
        this.complain([...at, ...issue.keys.slice(0, 1)], `${field} takes no "${issue.keys[0]}".`);
      else if (issue.code === 'invalid_value' && field === 'rule')
        this.complain(
          at,
          `there is no such rule. The nearest is "${nearest(String((value as Json).rule), issue.values.map(String))}".`,
        );
      else this.complain(at, `${field} is not valid: ${issue.message}.`);
    }
    return data;
  }
}
