// Which projects each session ran in, and so whether it may leave.
import path from 'node:path';
import { isInside } from '@/collectors/harness/tree';
import { shortHash } from '@/collectors/hash';
import { WORKTREE, withSlashes } from '@/collectors/projects';
import { findRepository } from '@/collectors/repositories';
import { HOUR_MS } from '@/lib/core/durations';
import type { Facts } from '@/lib/core/facts';
import { allows, allowsAnyProject, type Choices, holdsEverything, withdrawnAround } from './choices';
import { Shelf } from './stored';

const MOST_ANCESTORS = 20;

interface Sighting {
  /** The projects in which it was started or resumed. */
  starts: string[];
  /** The other repositories that it, or a subagent, moved into. */
  visits: string[];
  /** Where else it went: repositories inside its own, and folders outside git. Only a withdrawal holds it there. */
  passes?: string[];
  /** The checkout that it started in, if that is in git. */
  checkout?: string;
  /** The key of the session whose subagent it is. */
  root?: string;
  lastAt: number;
}

export interface Project {
  folder: string;
  /** Where its harness can be read: itself, or else a worktree of it. */
  checkouts: Set<string>;
  sessions: number;
  lastAt: number;
}

/** Fit for a file's name, which an id need not be. */
export const sessionKey = (session: string): string => Buffer.from(shortHash(session), 'base64url').toString('hex');

export function sessionsIn(facts: Facts): Set<string> {
  const named = Object.values<object[]>(facts).flatMap((rows) =>
    rows.flatMap((row) => ('session' in row ? (row.session as string) : [])),
  );
  return new Set([...named, ...facts.aliases.map(({ toSession }) => toSession)]);
}

/** A repository with all its worktrees is one project. Outside git, each folder is. */
export function projectOf(directory: string): { folder: string; checkout?: string } {
  const [outside = ''] = withSlashes(directory).split(WORKTREE);
  const repository = findRepository(outside);
  return { folder: repository?.main ?? path.normalize(outside), checkout: repository?.checkout };
}

/** The folders around a session's own do not count: they hold instructions that it loads without going anywhere. */
function passesWithdrawn({ starts, passes = [] }: Sighting, choices: Choices): boolean {
  const isElsewhere = (kept: string): boolean => !starts.some((start) => isInside(kept, start));
  return passes.some((folder) => !choices.answers[folder] && withdrawnAround(choices, folder).some(isElsewhere));
}

export class Whereabouts {
  readonly #sightings: Shelf<Sighting>;
  /** Adapters name the folder at every line, and mostly the same one. */
  #lastNoted = '';

  constructor(folder: string) {
    this.#sightings = new Shelf(path.join(folder, 'sessions'));
  }

  #change(session: string, change: (known: Sighting) => Partial<Sighting>): void {
    const key = sessionKey(session);
    const known = this.#sightings.get(key) ?? { starts: [], visits: [], lastAt: 0 };
    this.#sightings.set(key, { ...known, ...change(known) });
  }

  readonly noteFolder = (session: string, directory: string, starts: boolean): void => {
    const noted = `${session}\0${directory}\0${starts}`;
    if (noted === this.#lastNoted) return;
    this.#lastNoted = noted;
    const { folder, checkout } = projectOf(directory);
    if (!starts && !checkout && holdsEverything(folder)) return;
    this.#change(session, (known) => {
      const own = known.checkout ?? (starts ? checkout : undefined);
      const started = [...new Set([...known.starts, ...(starts ? [folder] : [])])];
      const others = (folders: string[]): string[] => [...new Set(folders)].filter((each) => !started.includes(each));
      // A submodule is part of its repository.
      const visits = others([...known.visits, ...(checkout ? [folder] : [])]).filter(
        (each) => !(own && isInside(own, each)),
      );
      const passes = others([...(known.passes ?? []), ...known.visits, folder]).filter(
        (each) => !visits.includes(each),
      );
      return { starts: started, visits, passes, checkout: own };
    });
  };

  /** For facts from this person's own files, the spool included. Returns the keys of the sessions that they name. */
  noteFacts(facts: Facts, at: number): string[] {
    const sessions = [...sessionsIn(facts)];
    const hour = at - (at % HOUR_MS);
    for (const session of sessions) this.#change(session, ({ lastAt }) => ({ lastAt: Math.max(lastAt, hour) }));
    for (const { session, thread, toSession } of facts.aliases) {
      if (thread === '' && session !== toSession) this.#change(session, () => ({ root: sessionKey(toSession) }));
    }
    return sessions.map(sessionKey);
  }

  #lineage(key: string): Sighting[] {
    const lineage: Sighting[] = [];
    for (let known = this.#sightings.get(key); known && lineage.length < MOST_ANCESTORS; ) {
      lineage.push(known);
      known = known.root ? this.#sightings.get(known.root) : undefined;
    }
    return lineage;
  }

  isPlaced(key: string): boolean {
    return this.#lineage(key).some(({ starts }) => starts.length > 0);
  }

  /** Every project that they touched must be approved. One that only telemetry has named may be anybody's. */
  mayLeave(keys: string[], choices: Choices): boolean {
    const isAllowed = (key: string): boolean => {
      const lineage = this.#lineage(key);
      if (lineage.length === 0 || !(this.isPlaced(key) || allowsAnyProject(choices))) return false;
      return lineage.every(
        (known) =>
          [...known.starts, ...known.visits].every((folder) => allows(choices, folder)) &&
          !passesWithdrawn(known, choices),
      );
    };
    return keys.length > 0 && keys.every(isAllowed);
  }

  /** The latest used first. */
  projects(): Project[] {
    const projects = new Map<string, Project>();
    for (const [, { starts, visits, checkout, lastAt }] of this.#sightings.entries()) {
      for (const folder of [...starts, ...visits]) {
        const project = projects.get(folder) ?? { folder, checkouts: new Set([folder]), sessions: 0, lastAt };
        projects.set(folder, { ...project, sessions: project.sessions + 1, lastAt: Math.max(project.lastAt, lastAt) });
        if (checkout && starts.length === 1 && folder === starts[0]) project.checkouts.add(checkout);
      }
    }
    return [...projects.values()].sort((a, b) => b.lastAt - a.lastAt || (a.folder < b.folder ? -1 : 1));
  }

  /** Sessions that never said where they started, and those of approved projects that moved into another. */
  held(choices: Choices): { unplaced: number; strayed: number } {
    const held = this.#sightings.entries().filter(([key, { root }]) => !root && !this.mayLeave([key], choices));
    const unplaced = held.filter(([, { starts }]) => starts.length === 0).length;
    const strayed = held.filter(([, { starts }]) => starts.some((folder) => allows(choices, folder))).length;
    return { unplaced, strayed };
  }

  save(): void {
    this.#sightings.save();
  }
}
