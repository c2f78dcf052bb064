// Joins sessions with scans: every component, what it is part of, and what any set of sessions shows of it.
import type { ComponentName } from '@/lib/core/answers';
import { groupBy, maxOf, sumOf } from '@/lib/core/collections';
import { componentKey, familyOf, shortName } from '@/lib/core/components/names';
import { CHARS_PER_TOKEN } from '@/lib/core/context/token-estimate';
import type { Inventories } from '@/lib/core/harness/inventory';
import { atOnce, type Work } from '@/lib/core/slices';
import { mcpServerOf } from '@/lib/core/tools/mcp-names';
import type { ComponentKind } from '@/lib/core/vocabulary';
import { Catalogue } from './catalogue';
import { scriptHookName, sightHooks } from './hooks';
import { type Loadouts, remembered } from './loadouts';
import { sightPossibleUses } from './possible-uses';
import { type Rent, rentOfListed } from './rent';
import type { SessionDigest } from './session-digest';
import { addUse, type Sightings, type SightingsByKey, type Site, sightLoads, sightUses } from './sightings';
import type { History } from './store';

function distinctSites(...lists: Iterable<Site>[]): Site[] {
  const byClient = new Map<string, Map<string | null, Site>>();
  for (const sites of lists) {
    for (const site of sites) remembered(byClient, site.client, () => new Map()).set(site.project, site);
  }
  return [...byClient.values()].flatMap((byProject) => [...byProject.values()]);
}

export class Survey {
  /** Oldest first. */
  readonly sessions: SessionDigest[];
  readonly loadouts: Loadouts;
  readonly catalogue: Catalogue;
  readonly components: SightingsByKey;
  /** Each plugin's components, by the plugin's key. */
  readonly members: Map<string, ComponentName[]>;
  /** The hooks that are named by an event and matcher, each with the script that was heard answering it. */
  readonly firings = new Map<string, ComponentName | null>();
  readonly #preloads: Set<string>;
  readonly #sites = new WeakMap<Sightings, Site[]>();
  readonly #around = new Map<string, SessionDigest[]>();

  private constructor({ sessions, loadouts }: History, inventories: Inventories) {
    this.sessions = sessions;
    this.loadouts = loadouts;
    const listed = sightLoads(sessions, this.loadouts);
    this.catalogue = new Catalogue(inventories, listed);
    this.#preloads = new Set(
      inventories.current.flatMap(({ components }) => components.flatMap(({ preloads }) => preloads ?? [])),
    );
    const known = [...new Map<string, ComponentName>([...listed, ...this.catalogue.entries]).values()];
    this.members = groupBy(
      known.filter((component) => this.#pluginOf(component)),
      (component) => `plugin ${this.#pluginOf(component)}`,
    );
    this.components = listed;
  }

  static *of(history: History, inventories: Inventories): Work<Survey> {
    const survey = new Survey(history, inventories);
    yield* survey.#complete(survey.components, survey.sessions);
    for (const { uses, hooks } of survey.sessions) {
      yield;
      for (const { name } of uses.filter(({ kind }) => kind === 'hook')) {
        const runs = hooks.find(({ firing, script }) => firing === name && script !== null);
        const script = runs ? ({ kind: 'hook', name: scriptHookName(runs) } as const) : null;
        survey.firings.set(`hook ${name}`, script ?? survey.firings.get(`hook ${name}`) ?? null);
      }
    }
    return survey;
  }

  sight(sessions: SessionDigest[]): SightingsByKey {
    const areAll = sessions.length === this.sessions.length && sessions.every((own, nth) => own === this.sessions[nth]);
    if (areAll) return this.components;
    return atOnce(this.#complete(sightLoads(sessions, this.loadouts), sessions));
  }

  partOf(component: ComponentName): ComponentName | null {
    const server = component.kind === 'mcp-tool' && mcpServerOf(component.name);
    if (server && this.components.has(`mcp-server ${server}`)) return { kind: 'mcp-server', name: server };
    const plugin = this.#pluginOf(component);
    return plugin ? { kind: 'plugin', name: plugin } : (this.firings.get(componentKey(component)) ?? null);
  }

  /** Each project and client that listed it, or may have used it. */
  sitesOf(sightings: Sightings): Site[] {
    const { sites, uses, perhapsIn } = sightings;
    return remembered(this.#sites, sightings, () => distinctSites(sites, uses.keys(), perhapsIn));
  }

  /** All sessions of these projects and clients. One whose project is unknown may have been in any. */
  around(sites: Site[]): SessionDigest[] {
    const projects = new Map<string, Set<string | null>>();
    for (const { client, project } of sites) remembered(projects, client, () => new Set([null])).add(project);
    const key = JSON.stringify([...projects].map(([client, own]) => [client, [...own].sort()]));
    return remembered(this.#around, key, () =>
      this.sessions.filter(({ client, project }) => projects.get(client)?.has(project)),
    );
  }

  /** Whether the session shows what it had of this kind. Clients that list their agents list all the rest too. */
  wouldList(session: SessionDigest, kind: ComponentKind): boolean {
    const { families } = this.loadouts.offerTo(session);
    return kind !== 'hook' && (families.has(familyOf(kind)) || families.has('agent'));
  }

  /** Whether an agent is given it at its start: an agent beside one of these copies, or one of any other scan. */
  isPreloaded(
    component: ComponentName,
    copies = this.catalogue.entries.get(componentKey(component))?.scanned ?? [],
  ): boolean {
    if (familyOf(component.kind) !== 'skill') return false;
    const names = [component.name, shortName(component.name), ...copies.flatMap(({ aliases }) => aliases)];
    return copies.some(({ preloadedBy }) => preloadedBy.length > 0) || names.some((name) => this.#preloads.has(name));
  }

  /** By component key. A hook's is that of the text that it added. Sessions newer than the survey need their own sightings. */
  rentIn(sessions: SessionDigest[], sighted = this.components): Map<string, Rent> {
    const rents = rentOfListed(sessions, this.loadouts);
    for (const [key, { runs }] of sighted) {
      if (runs.size === 0 || this.firings.get(key)) continue;
      const usd = sumOf(sessions, (session) => runs.get(session)?.charUsd ?? 0) / CHARS_PER_TOKEN;
      rents.set(key, { usd, requests: 0, tokens: 0 });
    }
    for (const [key, members] of this.members) {
      const own = members.flatMap((member) => rents.get(componentKey(member)) ?? []);
      const [usd, tokens] = [sumOf(own, (rent) => rent.usd), sumOf(own, (rent) => rent.tokens)];
      if (own.length > 0) rents.set(key, { usd, tokens, requests: maxOf(own, (rent) => rent.requests) });
    }
    return rents;
  }

  #pluginOf(component: ComponentName): string | null {
    if (component.kind === 'plugin' || component.kind === 'mcp-tool') return null;
    const { entries } = this.catalogue;
    // `kit:git:tidy` is of `kit`, and so is the server `plugin_kit_db`.
    const qualifier = component.name.match(component.kind === 'mcp-server' ? /^plugin_([^_]+)_/ : /^([^:]+):/)?.[1];
    const plugin = entries.get(componentKey(component))?.scanned[0]?.plugin ?? qualifier;
    return plugin && entries.has(`plugin ${plugin}`) ? plugin : null;
  }

  *#complete(all: SightingsByKey, sessions: SessionDigest[]): Work<SightingsByKey> {
    yield* sightUses(all, sessions, this.catalogue.meant);
    yield* sightHooks(all, sessions, this.catalogue);
    for (const entry of this.catalogue.entries.values()) {
      const present = entry.scanned.length + entry.declared.length > 0;
      if (!present && !all.has(componentKey(entry))) continue;
      // A scan finds only what users can remove, and knows a command from a skill.
      Object.assign(all.of(entry), { exists: true }, entry.scanned.length > 0 && { kind: entry.kind, builtIn: false });
    }
    for (const [key, sightings] of all) if (!sightings.exists) all.delete(key);
    yield* sightPossibleUses(all, sessions, this.catalogue, this.loadouts);
    for (const [key, members] of this.members) {
      const plugin = all.get(key);
      const sighted = members.flatMap((member) => all.get(componentKey(member)) ?? []);
      if (plugin) yield gather(plugin, sighted, sessions);
    }
    return all;
  }
}

/** A plugin is loaded, and used, wherever any of its components is. */
function gather(plugin: Sightings, members: Sightings[], sessions: SessionDigest[]): void {
  const loaded = new Set([plugin, ...members].flatMap(({ listedIn }) => listedIn));
  plugin.listedIn = sessions.filter((session) => loaded.has(session));
  for (const { sites } of members) for (const site of sites) plugin.sites.add(site);
  plugin.chars = sumOf(members, ({ chars }) => chars);
  for (const { uses } of members) for (const [session, use] of uses) addUse(plugin, session, use);
  for (const { perhapsIn } of members) for (const session of perhapsIn) plugin.perhapsIn.add(session);
}
