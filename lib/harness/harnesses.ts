import type { HarnessFilter } from '@/lib/core/answers';
import { compareText, groupBy, maxOf } from '@/lib/core/collections';
import { DAY_MS } from '@/lib/core/durations';
import type { Inventory } from '@/lib/core/harness/inventory';
import { NONE } from '@/lib/core/query';
import { byAuthority } from './inventories';
import type { Copy } from './versions';

/** A copy that was last scanned this long before the newest has been deleted or abandoned. */
const STALE_MS = 30 * DAY_MS;

export interface Harness {
  /** One for each person and machine. The first stands for the harness. */
  current: [Copy, ...Copy[]];
  all: Copy[];
}

const lastEdit = ({ inventory }: Copy): number => maxOf(inventory.components, ({ changedAt }) => changedAt ?? 0);
const allows = (wanted: string[], name: string | null): boolean => wanted.length === 0 || wanted.includes(name ?? NONE);
/** Teammates' own folders are meant to differ, so each is a harness by itself. */
const keyOf = ({ project, folder, person }: Inventory): string => JSON.stringify(project ?? [person, folder]);

/** Each project's copies, and each person's own folders. One that never held anything is left out. */
export function harnessesIn(copies: Copy[], { projects, people }: HarnessFilter): Harness[] {
  const chosen = copies.filter(
    ({ inventory }) => allows(projects, inventory.project) && allows(people, inventory.person),
  );
  return [...groupBy(chosen, ({ inventory }) => keyOf(inventory)).values()]
    .map((all): Harness => {
      const newest = maxOf(all, ({ inventory }) => inventory.scannedAt);
      const live = all
        .filter(({ inventory }) => inventory.scannedAt >= newest - STALE_MS)
        .sort((a, b) => byAuthority(a.inventory, b.inventory) || lastEdit(b) - lastEdit(a));
      const each = groupBy(live, ({ inventory }) => `${inventory.machine} ${inventory.person}`);
      return { all, current: [...each.values()].map(([best]) => best) as Harness['current'] };
    })
    .filter(({ current }) =>
      current.some(({ inventory }) => inventory.components.length + inventory.findings.length > 0),
    )
    .sort(
      ({ current: [a] }, { current: [b] }) =>
        compareText(a.inventory.project, b.inventory.project) || compareText(a.inventory.person, b.inventory.person),
    );
}

export function projectsIn(copies: Copy[]): string[] {
  const named = copies
    .filter(({ inventory }) => inventory.components.length > 0)
    .map(({ inventory }) => inventory.project);
  return [...new Set(named)].sort(compareText).map((project) => project ?? NONE);
}
