import { z } from 'zod';
import { inventorySchema } from '../harness/inventory';
import { type CheckLimits, LIMIT_NAMES, RULE_NAMES, SEVERITIES } from '../harness/rules';
import { COMPONENT_KINDS } from '../vocabulary';
import { instant } from './parts';

/** Harnesses are as last scanned, so no period applies. An empty list lets all through. */
export interface HarnessFilter {
  projects: string[];
  people: string[];
  /** The copies of these teams' people. */
  teams?: string[];
}

export const Finding = z.object({
  rule: z.enum(RULE_NAMES),
  severity: z.enum(SEVERITIES),
  path: z.string(),
  line: z.int().nullable(),
  message: z.string(),
  kind: z.enum(COMPONENT_KINDS).nullable(),
  name: z.string().nullable(),
});
export type Finding = z.infer<typeof Finding>;

export const HarnessName = z
  .object({
    project: z.string().nullable().describe("Null for a person's own."),
    person: z.string().nullable().describe('Whose copy was read.'),
  })
  .describe("A project's harness, or a person's own.");
export type HarnessName = z.infer<typeof HarnessName>;

export const HarnessChecks = z.object({
  rows: z.array(HarnessName.extend(Finding.shape)),
  harnesses: z.array(
    HarnessName.extend({ scannedAt: instant, components: z.int(), limits: z.record(z.enum(LIMIT_NAMES), z.number()) }),
  ),
  ignored: z.int().describe('How many more harnessmeter.yaml accepts.'),
  projects: z.array(z.string()).describe('All that have been scanned, whatever the filter.'),
});
export type HarnessChecks = z.infer<typeof HarnessChecks>;

export const SkillTriggers = HarnessName.extend({ name: z.string(), byHand: z.int(), byModel: z.int() }).describe(
  'In how many sessions of one person and project a skill was only typed, and in how many the model chose it.',
);
export type SkillTriggers = z.infer<typeof SkillTriggers>;

const holder = z
  .string()
  .describe('A person, with their branch unless it is the default one, such as `backend-1 (on fix/tax)`.');

export const ComponentVersion = z
  .object({ hash: z.string(), firstSeenAt: instant, lastSeenAt: instant, holders: z.array(holder) })
  .describe('One version of a component, and who holds it now.');
export type ComponentVersion = z.infer<typeof ComponentVersion>;

export const InventoryRow = HarnessName.extend({
  ...inventorySchema.shape.components.element.pick({
    kind: true,
    name: true,
    client: true,
    scope: true,
    path: true,
    plugin: true,
    hash: true,
    description: true,
    lines: true,
    promptChars: true,
  }).shape,
  ...inventorySchema.shape.declarations.element.pick({ reason: true, owner: true }).shape,
  copies: z.int().describe("How many teammates' copies were compared."),
  drifted: z.boolean().describe('They hold different versions, or some lack it.'),
  versions: z.array(ComponentVersion).describe('Newest first. Old ones have no holders.'),
  lacking: z.array(holder),
});
export type InventoryRow = z.infer<typeof InventoryRow>;

export const HarnessInventory = z.object({
  rows: z.array(InventoryRow),
  copies: z.int().describe('How many copies of harnesses were scanned.'),
  scannedAt: instant.nullable().describe('When the last was.'),
  projects: z.array(z.string()),
});
export type HarnessInventory = z.infer<typeof HarnessInventory>;

export interface HarnessReads {
  /** The limits given outrank those of each harnessmeter.yaml. */
  checks(filter: HarnessFilter, limits: Partial<CheckLimits>): Promise<HarnessChecks>;
  inventory(filter: HarnessFilter): Promise<HarnessInventory>;
  skillTriggers(): Promise<SkillTriggers[]>;
}
