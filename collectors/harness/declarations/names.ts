// What a key of harnessmeter.yaml stands for.
import path from 'node:path/posix';
import { declaredName, type ScannedComponent } from '@/lib/core/harness/inventory';
import { cleanName } from '@/lib/core/text';
import { mcpServerOf } from '@/lib/core/tools/mcp-names';
import { COMPONENT_KINDS, type ComponentKind } from '@/lib/core/vocabulary';
import { nearest } from '../nearest';

export type Named = Pick<ScannedComponent, 'kind' | 'name'>;

const isFile = ({ kind }: Named): boolean => kind === 'instructions' || kind === 'rule';

/** The key that a draft gives it. A file goes by its path, since a clone can have any name. */
export const keyOf = (component: ScannedComponent): string =>
  isFile(component) ? component.path : declaredName(component);

function spellingsOf(component: ScannedComponent): string[] {
  const { kind, aliases, path: file, lines } = component;
  const paths = lines === null ? [] : [file, ...(kind === 'skill' ? [path.dirname(file)] : [])];
  return [...aliases, ...paths, ...(kind === 'rule' ? [path.basename(file), path.parse(file).name] : [])];
}

function split(key: string): [ComponentKind | undefined, string] {
  const kind = COMPONENT_KINDS.find((known) => key.startsWith(known) && /^[/:]./.test(key.slice(known.length)));
  return [kind, (kind ? key.slice(kind.length + 1) : key).replace(/^\.?\//, '')];
}

export interface Resolved {
  meant: Named[];
  problem?: string;
}

export function resolveKey(key: string, components: ScannedComponent[]): Resolved {
  const [kind, name] = split(key);
  const ofKind = components.filter((component) => !kind || component.kind === kind);
  const matches = [
    ofKind.filter((component) => component.name === name),
    ofKind.filter((component) => spellingsOf(component).includes(name)),
    components.filter((component) => component.path === key && component.lines !== null),
  ].find((found) => found.length > 0);
  if (matches) {
    const meant = [
      ...new Map(matches.map((each) => [declaredName(each), { kind: each.kind, name: each.name }])).values(),
    ];
    // One script can serve several events.
    if (meant.length === 1 || meant.every((each) => each.kind === 'hook')) return { meant };
    return { meant: [], problem: `"${key}" could be ${meant.map(declaredName).join(' or ')}. Write one of those.` };
  }

  const impliedKind = kind ?? (mcpServerOf(name) ? 'mcp-tool' : undefined);
  const meant = impliedKind && name ? [{ kind: impliedKind, name: cleanName(name) }] : [];
  // Only sessions know a server's tools, and what an installed plugin brings.
  const has = (holder: ComponentKind, held?: string): boolean =>
    components.some((each) => each.kind === holder && each.name === held && each.scope !== 'plugin');
  if (meant.length > 0 && (has('mcp-server', mcpServerOf(name)) || has('plugin', name.split(':')[0]))) return { meant };

  const keys = new Map(
    (ofKind.length > 0 ? ofKind : components).flatMap((each) =>
      [each.name, ...spellingsOf(each)].map((spelling) => [spelling, keyOf(each)]),
    ),
  );
  const near = keys.get(nearest(name, [...keys.keys()]) ?? '');
  // It is kept all the same: it may protect something that only teammates have installed.
  return { meant, problem: `There is no component "${key}" here.${near ? ` The nearest is "${near}".` : ''}` };
}
