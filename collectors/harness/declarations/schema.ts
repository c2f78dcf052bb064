// harnessmeter.yaml, as people write it.
import { z } from 'zod';
import { conditionSchema } from '@/lib/core/components/conditions';
import { limitsSchema, ruleSchema } from '@/lib/core/harness/rule-input';

export const FILE_NAMES = ['harnessmeter.yaml', 'harnessmeter.yml'] as const;

/** A field may be left empty, as a draft leaves it. */
export const ENTRY_FIELDS = {
  reason: z.string('write a sentence').nullish().describe('Why it exists: what the model could not do without it.'),
  owner: z.string('write a name').max(200).nullish().describe('The person or team who decides about it.'),
  protected: z
    .boolean('write true or false')
    .nullish()
    .describe('True for a guard or an independent verifier. Silence never condemns it.'),
  reviewed: z.iso.date('write a day, such as 2027-01-15').nullish().describe('When a person last reviewed it.'),
  'delete-when': z
    .union([conditionSchema, z.string()])
    .nullish()
    .describe('When it can go: a condition, or a sentence for a person to judge.'),
};

export const ignoreSchema = z.strictObject({
  rule: ruleSchema,
  path: z.string().min(1).max(200).optional().describe('Only in the files that match, such as .claude/agents/*.md'),
});

export const CHECK_FIELDS = {
  ...limitsSchema.shape,
  ignore: z
    .array(z.union([ruleSchema, ignoreSchema]))
    .max(1000)
    .nullish()
    .describe('Findings that you accept.'),
};

export const FILE_FIELDS = {
  $schema: z.string().optional(),
  components: z
    .record(z.string(), z.strictObject(ENTRY_FIELDS).nullable())
    .nullish()
    .describe('By KIND/NAME, such as skill/release or hook/PreToolUse:guard.sh, or by name or path alone.'),
  checks: z.strictObject(CHECK_FIELDS).nullish(),
};

export function jsonSchema(): object {
  const file = z.strictObject(FILE_FIELDS).meta({ title: 'harnessmeter.yaml' });
  return z.toJSONSchema(file, { target: 'draft-7' });
}
