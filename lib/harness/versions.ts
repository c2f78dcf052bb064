// Dates components' arrivals, changes and removals from successive scans.
import { groupBy } from '@/lib/core/collections';
import { type ComponentHistory, declaredName, type Inventory, type VersionSpan } from '@/lib/core/harness/inventory';

const MOST_VERSIONS = 20;

export interface Copy {
  inventory: Inventory;
  versions: VersionSpan[];
}

/** Of components that share a kind and a name, the first stands for all. */
export const heldIn = ({ components }: Inventory): Map<string, Inventory['components'][number]> =>
  new Map([...groupBy(components, declaredName)].map(([key, [first]]) => [key, first]));

/** One copy's versions after its next scan. */
export function advance(versions: VersionSpan[], inventory: Inventory): VersionSpan[] {
  const { scannedAt: at, complete } = inventory;
  const aside = inventory.defaultBranch === false;
  const [held, known] = [heldIn(inventory), groupBy(versions, declaredName)];
  return [...new Set([...known.keys(), ...held.keys()])].flatMap((key): VersionSpan[] => {
    const spans: VersionSpan[] = known.get(key) ?? [];
    const [found, last] = [held.get(key), spans.at(-1)];
    if (!found) {
      if (aside || !complete) return spans;
      const settled = spans.filter(({ provisional }) => !provisional);
      return settled.map((span) => (span === settled.at(-1) ? { ...span, goneAt: span.goneAt ?? at } : span));
    }
    if (last?.goneAt === null && last.hash === found.hash) {
      return spans.with(-1, { ...last, lastSeenAt: at, provisional: last.provisional && aside });
    }
    // An old branch still holds what the default one has dropped.
    if (aside && last?.goneAt && last.hash === found.hash) return spans;
    const { kind, name, hash } = found;
    const all = [...spans, { kind, name, hash, firstSeenAt: at, lastSeenAt: at, goneAt: null, provisional: aside }];
    // The first is kept, since it dates the component.
    return all.length > MOST_VERSIONS ? all.toSpliced(1, 1) : all;
  });
}

/** Copies of one project belong together, and so do one person's own folders. */
const harnessOf = ({ project, person }: Inventory): string =>
  project === null ? `user ${person ?? ''}` : `project ${project}`;

function historyAcross(copies: [Copy, ...Copy[]]): ComponentHistory[] {
  const { project, person } = copies[0].inventory;
  const lives = copies.flatMap(({ versions }) => [...groupBy(versions, declaredName).values()]);
  return [...groupBy(lives, ([first]) => declaredName(first)).values()].map((own) => {
    const spans = own.flat().sort((a, b) => a.firstSeenAt - b.firstSeenAt);
    const arrivals = [...groupBy(spans, ({ hash }) => hash).values()].map(([first]) => first.firstSeenAt);
    const latest = own.map((life) => life.at(-1) as VersionSpan);
    const goneAt = Math.min(...latest.map((span) => span.goneAt ?? Number.POSITIVE_INFINITY));
    const stillHeld = latest.some((span) => span.goneAt === null && !span.provisional && span.lastSeenAt >= goneAt);
    const [{ kind, name }] = own[0];
    return {
      kind,
      name,
      project,
      person: project === null ? person : null,
      firstSeenAt: Math.min(...arrivals),
      changedAt: arrivals.length > 1 ? Math.max(...arrivals) : null,
      lastSeenAt: Math.max(...latest.map((span) => span.lastSeenAt)),
      removedAt: Number.isFinite(goneAt) && !stillHeld ? goneAt : null,
    };
  });
}

export function historyOf(copies: Copy[]): ComponentHistory[] {
  return [...groupBy(copies, ({ inventory }) => harnessOf(inventory)).values()].flatMap(historyAcross);
}
