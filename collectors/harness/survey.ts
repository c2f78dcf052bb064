// What one scan has found so far.
import path from 'node:path';
import * as toml from '@decimalturn/toml-patch';
import * as jsonc from 'jsonc-parser';
import { roleByName } from '@/lib/core/components/roles';
import {
  type FileFinding,
  MOST_FINDINGS,
  MOST_PROSE_CHARS,
  MOST_SCANNED_COMPONENTS,
  type ScannedComponent,
} from '@/lib/core/harness/inventory';
import type { CheckRule } from '@/lib/core/harness/rules';
import { cleanName, printable } from '@/lib/core/text';
import { isObject, time } from '../fields';
import type { Json } from '../format';
import { shortHash } from '../hash';
import { lineCount, type Page, pageOf } from './markdown';
import { bracketsAreTooDeep } from './nesting';
import { isInside, realPathOf, relativeTo, type TextFile, Tree } from './tree';

/** Where a component was found. */
export interface Origin extends Pick<ScannedComponent, 'client' | 'scope' | 'plugin'> {
  /** What its relative paths start from: its project, package or plugin. */
  base: string;
}

export interface Found {
  component: ScannedComponent;
  origin: Origin;
  file: string;
  page?: Page;
  /** A hook's own file. */
  script?: string;
}

export interface Ground {
  root: string;
  /** Null for a client's own folder. */
  project: string | null;
  /** What `~` stands for. */
  home: string;
  /** What stands before a path from the root: in a file's name as a component, and in a shown path. */
  namePrefix: string;
  pathPrefix: string;
  /** In a client's own folder, leaves out the servers and plugins that are set for single projects. */
  withoutProjects?: boolean;
}

type Described = Pick<ScannedComponent, 'kind' | 'name'> & Partial<ScannedComponent>;

/** One line that is fit to store. */
export function proseOf(written: string): string | null {
  const line = written.replace(/\s+/g, ' ').trim();
  return printable(line.length > MOST_PROSE_CHARS ? `${line.slice(0, MOST_PROSE_CHARS - 1)}…` : line) || null;
}

const lineAt = (content: string, offset: number): number => content.slice(0, offset).split('\n').length;

export class Survey {
  readonly found: Found[] = [];
  readonly findings: FileFinding[] = [];
  /** The paths from the root of all that the walk passed, by base name. */
  readonly passed = new Map<string, string[]>();
  readonly tree = new Tree((rule, file, message) => this.giveUp(rule, file, message));
  readonly ground: Ground;
  complete = true;
  readonly #keys = new Set<string>();

  constructor(ground: Ground) {
    this.ground = ground;
  }

  shown(file: string): string {
    const { root, home, pathPrefix } = this.ground;
    if (isInside(root, file)) return cleanName(path.posix.join(pathPrefix, relativeTo(root, file)));
    return cleanName(isInside(home, file) ? `~/${relativeTo(home, file)}` : `…/${path.basename(file)}`);
  }

  /** The name that an instruction file or a rule has in sessions. */
  nameOfFile(file: string): string {
    const { root, namePrefix } = this.ground;
    return isInside(root, file) ? `${namePrefix}/${relativeTo(root, file)}` : this.shown(file);
  }

  #isNew(...key: unknown[]): boolean {
    return this.#keys.size < this.#keys.add(key.join('\0')).size;
  }

  report(rule: CheckRule, about: Found | string, line: number | null, message: string): void {
    const [file, component] = typeof about === 'string' ? [about] : [about.file, about.component];
    if (this.findings.length >= MOST_FINDINGS || !this.#isNew(rule, realPathOf(file), message)) return;
    const { kind = null, name = null } = component ?? {};
    this.findings.push({ rule, path: this.shown(file), line, message: proseOf(message) ?? rule, kind, name });
  }

  /** Reports that something was left out, so that its absence is not taken for a removal. */
  giveUp(rule: 'unreadable-file' | 'scan-limit', file: string, message: string, line: number | null = null): void {
    this.complete = false;
    this.report(rule, file, line, message);
  }

  page(file: string): Page | null {
    const content = this.tree.read(file);
    return content && pageOf(content);
  }

  /** A JSON or TOML file, or nothing. A mistake is never quoted, since such files hold secrets. */
  settings(file: string): Json {
    const content = this.tree.read(file)?.text ?? '';
    if (content.trim() === '') return {};
    const isToml = file.endsWith('.toml');
    let line: number | null = null;
    try {
      if (bracketsAreTooDeep(content)) throw new RangeError('nested too deeply');
      const errors: jsonc.ParseError[] = [];
      const values: unknown = isToml ? toml.parse(content) : jsonc.parse(content, errors, { allowTrailingComma: true });
      if (errors[0]) line = lineAt(content, errors[0].offset);
      else if (isObject(values)) return values;
    } catch (error) {
      line = (error as { line?: number }).line ?? null;
    }
    const mistake = isToml ? 'valid TOML' : 'a valid JSON object';
    this.giveUp('unreadable-file', file, `It is not ${mistake}, so what it configures is not listed.`, line);
    return {};
  }

  /** Nothing is added twice, however many links or manifests lead to it. */
  add(origin: Origin, file: string, described: Described, extra: Pick<Found, 'page' | 'script'> = {}): Found | null {
    const { client, scope, plugin } = origin;
    const name = cleanName(described.name);
    if (!name || !this.#isNew(described.kind, name, realPathOf(file))) return null;
    if (this.found.length >= MOST_SCANNED_COMPONENTS) {
      this.giveUp('scan-limit', this.ground.root, `Only the first ${MOST_SCANNED_COMPONENTS} components are listed.`);
      return null;
    }
    const component: ScannedComponent = {
      kind: described.kind,
      name,
      path: this.shown(file),
      client,
      scope,
      plugin: plugin && cleanName(plugin),
      hash: shortHash(name),
      description: null,
      lines: null,
      chars: null,
      promptChars: null,
      role: roleByName(described.kind, name),
      modelInvocable: null,
      preloadedBy: [],
      event: null,
      matcher: null,
      importedBy: null,
      changedAt: time(this.tree.read(file)?.modifiedAt),
      ...(described as Partial<ScannedComponent>),
      aliases: [...new Set(described.aliases?.map(cleanName))].filter((alias) => alias && alias !== name),
    };
    const found = { component: Object.assign(component, { name }), origin, file, ...extra };
    this.found.push(found);
    return found;
  }
}

/** What is known of any component that is a whole file. */
export function measured({ text }: TextFile): Pick<ScannedComponent, 'hash' | 'lines' | 'chars'> {
  return { hash: shortHash(text.trimEnd()), lines: lineCount(text), chars: text.length };
}
