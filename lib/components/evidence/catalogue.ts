// What scans say of each component, under the name that sessions know it by.
import type { ComponentName } from '@/lib/core/answers';
import { groupBy } from '@/lib/core/collections';
import { componentKey } from '@/lib/core/components/names';
import {
  type ComponentHistory,
  type Declaration,
  decidingIn,
  type Inventories,
  type ScannedComponent,
} from '@/lib/core/harness/inventory';
import type { SessionDigest } from './session-digest';

/** `project` is that of the scan, and null in user scope. */
export type Scanned = ScannedComponent & { project: string | null };
export type Declared = Declaration & { project: string | null };

export interface Entry extends ComponentName {
  /** The most authoritative first. */
  scanned: Scanned[];
  declared: Declared[];
  history: ComponentHistory[];
}

const MATCHES_ALL = [null, '', '*', '.*'];

/** A matcher that is more than a list of names is a pattern. It is not run, so only a named script shows that hook. */
function answers({ event, matcher }: Scanned, firing: string): boolean {
  const [firedEvent, subject = ''] = firing.split(/:(.*)/);
  const choices = matcher?.split('|') ?? [null];
  return event === firedEvent && choices.some((choice) => MATCHES_ALL.includes(choice) || choice === subject);
}

export class Catalogue {
  readonly entries = new Map<string, Entry>();
  /** The components that a short name may stand for, by its key. */
  readonly meant = new Map<string, ComponentName[]>();
  readonly #hooksByFiring = new Map<string, Entry[]>();

  constructor({ current, history }: Inventories, listed: ReadonlyMap<string, ComponentName>) {
    const scanned = current.flatMap(({ components, project }) => components.map((each) => ({ ...each, project })));
    const ownNames = new Set(scanned.map(componentKey));
    const listedAs = new Map<string, string>();
    for (const component of scanned.filter((each) => each.plugin === null && !listed.has(componentKey(each)))) {
      const alias = component.aliases.find((name) => {
        const key = componentKey({ ...component, name });
        return listed.has(key) && !ownNames.has(key);
      });
      if (alias) listedAs.set(componentKey(component), alias);
    }
    const entryOf = ({ kind, name: own }: ComponentName): Entry => {
      const name = listedAs.get(componentKey({ kind, name: own })) ?? own;
      const entry = this.entries.get(componentKey({ kind, name })) ?? {
        kind,
        name,
        scanned: [],
        declared: [],
        history: [],
      };
      this.entries.set(componentKey(entry), entry);
      return entry;
    };

    for (const component of scanned) entryOf(component).scanned.push(component);
    for (const { declarations, project } of decidingIn(current)) {
      for (const declaration of declarations) entryOf(declaration).declared.push({ ...declaration, project });
    }
    for (const life of history) entryOf(life).history.push(life);

    const spellings = [
      ...[...listed.values()].map((component) => ({ component, name: component.name.split(':').at(-1) ?? '' })),
      ...scanned.flatMap((each) => [each.name, ...each.aliases].map((name) => ({ component: entryOf(each), name }))),
    ].filter(({ component }) => ['skill', 'command', 'agent'].includes(component.kind));
    for (const [key, spelt] of groupBy(spellings, ({ component, name }) => componentKey({ ...component, name }))) {
      if (listed.has(key) || this.entries.has(key)) continue;
      this.meant.set(key, [...new Map(spelt.map(({ component }) => [componentKey(component), component])).values()]);
    }
  }

  /** The hooks that scans found answering this firing, in the session's project or its person's settings, at its time. */
  hooksAt({ project, person, client, startedAt }: SessionDigest, firing: string): string[] {
    const hooks =
      this.#hooksByFiring.get(firing) ??
      [...this.entries.values()].filter(({ scanned }) => scanned.some((hook) => answers(hook, firing)));
    this.#hooksByFiring.set(firing, hooks);
    const wasThere = (life: ComponentHistory): boolean =>
      (life.project === null ? life.person === person : life.project === project) &&
      startedAt >= life.firstSeenAt &&
      (life.removedAt === null || startedAt <= life.lastSeenAt);
    return hooks
      .filter(({ scanned, history }) => scanned.some((hook) => hook.client === client) && history.some(wasThere))
      .map(({ name }) => name);
  }
}
