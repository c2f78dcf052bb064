// The inventories of the approved projects, and of the person's own setup.
import path from 'node:path';
import { homesAround, scanWhatChanged } from '@/collectors/harness/keep-current';
import { isInside } from '@/collectors/harness/tree';
import { shortHash } from '@/collectors/hash';
import { findRepository } from '@/collectors/repositories';
import { isProject } from '@/collectors/runtime/seen-folders';
import type { HarnessSink, KnownFolder } from '@/lib/core/batch';
import { allows, type Choices, OWN_SETUP } from './choices';
import type { Enrolment } from './enrolment';
import { Withdrawn } from './outbox';
import type { Link } from './server-link';
import { Shelf } from './stored';
import type { Project } from './whereabouts';

interface Sending {
  link: Link;
  choices(): Choices;
  signal?: AbortSignal;
  onFailure(message: string): void;
}

/** Outside git nothing marks where a project ends, so a scan would take in any that lies within. */
function checkoutOf({ folder, checkouts }: Project, withheld: string[]): string | undefined {
  const checkout = [...checkouts].find((each) => findRepository(each)?.checkout === each);
  return checkout ?? (isProject(folder) && !withheld.some((other) => isInside(folder, other)) ? folder : undefined);
}

export class Harnesses {
  readonly #scans: Shelf<KnownFolder>;
  readonly #enrolment: Enrolment;

  constructor(folder: string, enrolment: Enrolment) {
    this.#scans = new Shelf(path.join(folder, 'harnesses'));
    this.#enrolment = enrolment;
  }

  /** Scans and uploads those that may have changed. Returns how many. */
  async send(projects: Project[], { link, choices: choicesNow, ...options }: Sending): Promise<number> {
    const { machine, roots, sender } = this.#enrolment;
    const choices = choicesNow();
    const withheld = projects.map(({ folder }) => folder).filter((folder) => !allows(choices, folder));
    const homes = allows(choices, OWN_SETUP) ? homesAround(roots) : [];
    const known = (folder: string, seenAt: number, user: string | null): KnownFolder => {
      const last = this.#scans.get(folder);
      const scan = last && (last.scannedAt ?? 0) > choices.resendAt ? last : {};
      return {
        scannedAt: null,
        watched: null,
        stamp: null,
        ...scan,
        path: folder,
        person: sender.person,
        seenAt,
        user,
      };
    };
    const folders = projects.flatMap((project) => {
      const checkout = allows(choices, project.folder) ? checkoutOf(project, withheld) : undefined;
      return checkout ? known(checkout, project.lastAt, null) : [];
    });

    const stillWanted = (): void => {
      if (JSON.stringify(choicesNow()) !== JSON.stringify(choices)) throw new Withdrawn();
    };
    const sink: HarnessSink = {
      harnessFolders: async () => [...folders, ...homes.map((home) => known(home.path, 0, home.user))],
      storeInventory(inventory) {
        // As another copy, so that the server keeps what this one last held on the default branch.
        const folder = inventory.defaultBranch === false ? shortHash(inventory.folder, 'aside') : inventory.folder;
        return link.post('inventories', { ...inventory, folder }, stillWanted);
      },
      noteScanned: async (folder) => {
        this.#scans.set(folder.path, folder);
        this.#scans.save();
      },
    };
    return scanWhatChanged(sink, { ...options, machine, person: sender.person, homes, withoutProjects: true });
  }
}
