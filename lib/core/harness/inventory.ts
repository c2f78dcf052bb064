// What a scan of a harness yields. It can leave the machine, so no field holds a secret, an absolute path or a file's body.
import { z } from 'zod';
import type { HarnessFilter } from '../answers';
import { conditionSchema } from '../components/conditions';
import { nameSchema as name } from '../facts';
import { EARLIEST_TIME, LATEST_TIME, MOST_COUNT } from '../limits';
import { printable } from '../text';
import { COMPONENT_KINDS } from '../vocabulary';
import { limitsSchema, ruleSchema } from './rule-input';

export const MOST_SCANNED_COMPONENTS = 5000;
export const MOST_FINDINGS = 5000;
export const MOST_PROSE_CHARS = 1500;

const COMPONENT_SCOPES = ['project', 'user', 'plugin'] as const;

const time = z.int().min(EARLIEST_TIME).max(LATEST_TIME);
const count = z.int().min(0).max(MOST_COUNT);
const prose = z
  .string()
  .min(1)
  .max(MOST_PROSE_CHARS)
  .refine((text) => printable(text) === text, 'holds control characters');
/** From the repository's root, or from `~`. */
const relativePath = name.refine((path) => !/^([\\/]|[a-z]:)/i.test(path), 'must not be absolute');

const component = z.object({
  kind: z.enum(COMPONENT_KINDS),
  /**
   * As sessions spell it: `release`, `plugin:skill`, `shop/CLAUDE.md`. A hook is `Event:script`. Two clients' copies,
   * or a plugin's and a project's hook, can share a kind and a name.
   */
  name,
  /** Other names that sessions or people may use: a skill's folder, or the name without its plugin. */
  aliases: z.array(name).max(10),
  client: name,
  scope: z.enum(COMPONENT_SCOPES),
  path: relativePath,
  plugin: name.nullable(),
  /** Its version. Line endings and secret values play no part. */
  hash: name,
  description: prose.nullable(),
  /** Of its file. Null for a hook, a server or a tool, which is an entry in one. */
  lines: count.nullable(),
  chars: count.nullable(),
  /** What it adds to every request, by the look of it. Null when only a session can tell. */
  promptChars: count.nullable(),
  /** By the look of it: a `verifier` checks others' work, and a `guard` stops actions. */
  role: z.enum(['verifier', 'guard']).nullable(),
  /** False when only a person can invoke it, so that no listing shows it. Null for kinds that nobody invokes. */
  modelInvocable: z.boolean().nullable(),
  /** The agents that are given this skill at their start. No session shows that as a use. */
  preloadedBy: z.array(name).max(100),
  /** Agents only: the skills that it is given at its start and that this scan lacks, such as a plugin's. */
  preloads: z.array(name).max(100).optional(),
  /** Hooks only. Several matchers of one script are joined with `|`. */
  event: name.nullable(),
  matcher: name.nullable(),
  /** The instruction file that imports this one. */
  importedBy: name.nullable(),
  /** Its file's modification time, which a fresh checkout resets. */
  changedAt: time.nullable(),
});

const source = z.object({ path: relativePath, line: count });

/** All that a team wrote about one component. harnessmeter.yaml outranks prose. It can name one of another scope. */
const declaration = z.object({
  kind: z.enum(COMPONENT_KINDS),
  name,
  reason: prose.nullable(),
  owner: name.nullable(),
  /** Null when not said. False overrules a component's `role`. */
  protected: z.boolean().nullable(),
  /** The day on which a person last reviewed it. */
  reviewed: z.iso.date().nullable(),
  deleteWhen: conditionSchema.nullable(),
  /** Conditions that only a person can judge. `written` is the day that their document gives. */
  proseConditions: z.array(source.extend({ text: prose, written: z.iso.date().nullable() })).max(20),
  /** Its entry in harnessmeter.yaml, or else the first prose about it. */
  source,
});

const finding = z.object({
  rule: ruleSchema,
  path: relativePath,
  line: count.nullable(),
  message: prose,
  kind: z.enum(COMPONENT_KINDS).nullable(),
  name: name.nullable(),
});

export const inventorySchema = z.object({
  /** A repository, or one person's own folders with their installed plugins. */
  scope: z.enum(['project', 'user']),
  /** As sessions name it. Null in user scope. */
  project: name.nullable(),
  /** Null means whoever the machine's sessions are put down to. */
  person: name.nullable(),
  machine: name,
  /** A hash of its place, which tells two copies on one machine apart. */
  folder: name,
  scannedAt: time,
  commit: name.nullable(),
  committedAt: time.nullish(),
  /** Whether harnessmeter.yaml differs from the commit's. */
  uncommitted: z.boolean().optional(),
  branch: name.nullable(),
  /** Null outside git, and in user scope. What another branch lacks has not been removed. */
  defaultBranch: z.boolean().nullable(),
  /** False when a file could not be read, or a bound was reached. What it lacks has not been removed. */
  complete: z.boolean(),
  components: z.array(component).max(MOST_SCANNED_COMPONENTS),
  declarations: z.array(declaration).max(MOST_SCANNED_COMPONENTS),
  /** Those that need the files. The checks that have limits, or need sessions, are made from the components. */
  findings: z.array(finding).max(MOST_FINDINGS),
  /** As harnessmeter.yaml sets them. */
  limits: limitsSchema,
  /** The findings that harnessmeter.yaml accepts: those of a rule, everywhere or in the paths that match. */
  ignored: z.array(z.object({ rule: ruleSchema, path: name.nullable() })).max(1000),
});

export type Inventory = z.infer<typeof inventorySchema>;
export type ScannedComponent = z.infer<typeof component>;
export type Declaration = z.infer<typeof declaration>;
export type FileFinding = z.infer<typeof finding>;

/** A component's life in one project, or in one person's user scope, across all who scanned it. */
export interface ComponentHistory extends Pick<ScannedComponent, 'kind' | 'name'> {
  /** Null in user scope. */
  project: string | null;
  /** Null in project scope. */
  person: string | null;
  firstSeenAt: number;
  /** When a scan first met its newest version. Null while only one is known. */
  changedAt: number | null;
  lastSeenAt: number;
  /** When a complete scan, not of a side branch, first missed it. Null if a later scan of any copy found it. */
  removedAt: number | null;
}

export interface Inventories {
  /** The latest scan of each copy of a project, and of each client's user scope. The most authoritative come first. */
  current: Inventory[];
  history: ComponentHistory[];
}

/**
 * The copies whose declarations count. Where a project has one on its default branch, that is the first: an older
 * checkout must not bring back a condition that was removed, nor a side branch add one. A scan of part of a
 * repository speaks only for that part.
 */
export function decidingIn(current: Inventory[]): Inventory[] {
  const decided = new Set<string | null>();
  return current.filter(({ project, defaultBranch, complete }) => {
    if (decided.has(project)) return false;
    if (project !== null && defaultBranch && complete) decided.add(project);
    return true;
  });
}

/** How long one copy of a harness held one version of a component. */
export interface VersionSpan extends Pick<ScannedComponent, 'kind' | 'name' | 'hash'> {
  firstSeenAt: number;
  lastSeenAt: number;
  /** When a scan found it gone. Null while it is held, and when another version followed. */
  goneAt: number | null;
  /** Seen only on side branches so far, so its absence elsewhere is no removal. */
  provisional: boolean;
}

/** As harnessmeter.yaml writes it, such as `skill/release`. Unlike `componentKey`, it tells a command from a skill. */
export const declaredName = ({ kind, name }: Pick<ScannedComponent, 'kind' | 'name'>): string => `${kind}/${name}`;

export const harnessFilterIn = (params: URLSearchParams): HarnessFilter => ({
  projects: params.getAll('project').filter(Boolean),
  people: params.getAll('person').filter(Boolean),
  teams: params.getAll('team').filter(Boolean),
});
