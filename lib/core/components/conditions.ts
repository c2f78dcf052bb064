// `delete-when`, as people write it. It is stored as written, so the schema has no transforms.
import { z } from 'zod';
import type { ConditionTest } from '../answers';
import { METRICS } from './metrics';

const MOST_PARTS = 20;
const DEFAULT_MARGIN = 0.1;

/** What can go wrong in a session. The first five are outcomes of tool calls. */
export const FAILURES = [
  'tool-error',
  'unknown-tool',
  'invalid-input',
  'denied',
  'interrupted',
  'api-error',
  'compaction',
] as const;
export type Failure = (typeof FAILURES)[number];

const shareIn = (written: number | string): number =>
  typeof written === 'number' ? written : Number.parseFloat(written) / 100;

const SHARE_HELP = 'write a share between 0 and 100%, such as 2% or 0.02';
const share = z.union(
  [z.number().gt(0, SHARE_HELP).lt(1, SHARE_HELP), z.string().regex(/^(?=.*[1-9])\d{1,2}(\.\d{1,6})? ?%$/, SHARE_HELP)],
  SHARE_HELP,
);
const label = z.string().min(1).max(200);
const below = z.strictObject({ below: share }, { error: shapeHelp('{ below: 2% }') });

/** Unknown keys keep zod's own message, which names them. */
function shapeHelp(example: string): (issue: { code?: string }) => string | undefined {
  return ({ code }) => (code === 'invalid_type' ? `write it as ${example}` : undefined);
}

const failureRate = z
  .strictObject(
    { of: z.enum(FAILURES), tool: label.optional(), below: share },
    { error: shapeHelp('{ of: tool-error, tool: Edit, below: 5% }') },
  )
  .refine(({ of, tool }) => !tool || (of !== 'api-error' && of !== 'compaction'), {
    path: ['tool'],
    error: 'this failure belongs to no tool, so leave the tool out',
  });

const tests = {
  'use-rate': below.describe('The share of the sessions that loaded it in which it was used.'),
  'intervention-rate': below.describe("The share of a hook's sessions in which it blocked something or added context."),
  'failure-rate': failureRate.describe('The share of sessions with the failure that it guards against.'),
  'days-unused': z.int().min(1).max(3650).describe('Days of observed work since its last use.'),
  after: z.iso.date('write a day, such as 2027-06-01').describe('True from this day on, in UTC.'),
  'model-share': z
    .strictObject({ model: label, above: share }, { error: shapeHelp('{ model: claude-opus-5*, above: 80% }') })
    .describe("A model's share of requests in the last 14 days. A final `*` matches anything."),
  'no-worse-without': z
    .union(
      [
        z.literal(true),
        share,
        z.strictObject({ margin: share.optional(), on: z.array(z.enum(METRICS)).min(1).optional() }),
      ],
      `write true, a margin such as 10%, or { margin: 10%, on: [${METRICS.join(', ')}] }`,
    )
    .describe('Sessions without it are no worse, within a margin that is 10% by default.'),
};

const testsSchema = z.strictObject(tests).partial();

/** Several keys in one mapping must all hold. */
export type Condition = z.infer<typeof testsSchema> & { all?: Condition[]; any?: Condition[] };

export const CONDITION_KEYS = ['all', 'any', ...Object.keys(tests)];

const nested: z.ZodType<Condition> = z
  .strictObject(
    {
      ...testsSchema.shape,
      get all() {
        return z.array(nested).min(1).max(MOST_PARTS).optional().describe('Every one of these holds.');
      },
      get any() {
        return z.array(nested).min(1).max(MOST_PARTS).optional().describe('At least one of these holds.');
      },
    },
    { error: shapeHelp('a mapping such as `use-rate: { below: 2% }`, with a list only under `all` or `any`') },
  )
  .refine((condition) => Object.keys(condition).length > 0, {
    error: `give at least one of ${CONDITION_KEYS.join(', ')}`,
    when: ({ issues }) => issues.length === 0,
  })
  .meta({ id: 'condition', minProperties: 1 });

/** A `delete-when` that is a plain string is prose, and is not this schema's business. */
export const conditionSchema = nested.refine((condition) => testsIn(clauseOf(condition)).length <= MOST_PARTS, {
  error: `a condition can have at most ${MOST_PARTS} parts`,
  when: ({ issues }) => issues.length === 0,
});

export type Test = ConditionTest;

/** A condition with one spelling for each thing. */
export type Clause = Test | { join: 'all' | 'any'; parts: Clause[] };

function noWorseWithout(written: NonNullable<Condition['no-worse-without']>): Test {
  const { margin, on } = typeof written === 'object' ? written : { margin: written === true ? undefined : written };
  // Retries and compactions are too rare for a margin of 10% ever to be shown.
  const metrics = on ?? ['cost-per-prompt', 'tool-failure-rate'];
  return { test: 'no-worse-without', margin: shareIn(margin ?? DEFAULT_MARGIN), on: [...new Set(metrics)] };
}

export function clauseOf(condition: Condition): Clause {
  const { 'failure-rate': failure, 'days-unused': days, after, 'model-share': model } = condition;
  const parts: Clause[] = [];
  if (model) parts.push({ test: 'model-share', model: model.model, above: shareIn(model.above) });
  if (after) parts.push({ test: 'after', day: after });
  for (const test of ['use-rate', 'intervention-rate'] as const) {
    if (condition[test]) parts.push({ test, below: shareIn(condition[test].below) });
  }
  if (failure) parts.push({ test: 'failure-rate', ...failure, below: shareIn(failure.below) });
  if (days) parts.push({ test: 'days-unused', days });
  if (condition['no-worse-without']) parts.push(noWorseWithout(condition['no-worse-without']));
  for (const join of ['all', 'any'] as const) {
    if (condition[join]) parts.push({ join, parts: condition[join].map(clauseOf) });
  }
  return parts.length === 1 && parts[0] ? parts[0] : { join: 'all', parts };
}

export function testsIn(clause: Clause): Test[] {
  return 'join' in clause ? clause.parts.flatMap(testsIn) : [clause];
}
