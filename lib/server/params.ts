// The schemas of URL parameters. A route sees only those that it declares, so the OpenAPI document lists them all.
import { z } from 'zod';
import { DIMENSIONS } from '@/lib/core/dimensions';
import { UserError } from '@/lib/core/errors';
import { notAChoice } from '@/lib/core/params';
import { isTimeUnit, NONE, type Page, parseDimensions, parseQuery } from '@/lib/core/query';
import { systemZone } from '@/lib/core/system-zone';
import { printable } from '@/lib/core/text';

/** Under each name is that parameter's schema, or a group: an object of parameters, piped into one value. */
export type Params = Record<string, z.ZodType>;
export type Given<Declared extends Params> = { [Name in keyof Declared]: z.output<Declared[Name]> };

const isGroup = (schema: z.ZodType): schema is z.ZodPipe<z.ZodObject> =>
  schema instanceof z.ZodPipe && schema.in instanceof z.ZodObject;

/** Each parameter on its own, by its name in the URL. */
export function flatten(declared: Params): Params {
  const parts = Object.entries(declared).map(([name, schema]) =>
    isGroup(schema) ? schema.in.shape : { [name]: schema },
  );
  return Object.assign({}, ...parts);
}

function isRepeatable(schema: z.core.$ZodType): boolean {
  if (schema instanceof z.ZodPipe) return isRepeatable(schema.in);
  return schema instanceof z.ZodOptional ? isRepeatable(schema.unwrap()) : schema instanceof z.ZodArray;
}

function explain(issue: z.core.$ZodIssue, name: string): string {
  if (issue.input === undefined) return `Say which ${name}, with ?${name}=….`;
  if (issue.code === 'invalid_value') return notAChoice(printable(`${issue.input}`), name, issue.values);
  const isSentence = issue.message.endsWith('.');
  return isSentence ? issue.message : `${name} is not valid: ${issue.message}.`;
}

/** An empty value counts as none, but never picks a default: `account=` would remove the default account. */
export function readParams<Declared extends Params>(declared: Declared, search: URLSearchParams): Given<Declared> {
  function sentFor(name: string, schema: z.ZodType): unknown {
    if (isGroup(schema)) return mapValues(schema.in.shape, sentFor);
    if (schema instanceof z.ZodDefault) return search.get(name) ?? undefined;
    return isRepeatable(schema) ? search.getAll(name).filter(Boolean) : search.get(name) || undefined;
  }
  return mapValues(declared, (name, schema) => {
    const { data, error } = schema.safeParse(sentFor(name, schema), { reportInput: true });
    const [issue] = error?.issues ?? [];
    if (issue) throw new UserError(explain(issue, isGroup(schema) ? String(issue.path[0]) : name));
    return data;
  }) as Given<Declared>;
}

function mapValues(schemas: Params, map: (name: string, schema: z.ZodType) => unknown): object {
  return Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, map(name, schema)]));
}

/** A group that is read by a function of the pages, so that a page and its route take the same URL. */
export function group<Value>(fields: Params, read: (search: URLSearchParams) => Value): z.ZodType<Value> {
  return z.object(fields).transform((given) => {
    const pairs = Object.entries(given).flatMap(([name, value]) => [value ?? []].flat().map((one) => [name, `${one}`]));
    return read(new URLSearchParams(pairs));
  });
}

export const text = (about: string): z.ZodType<string | undefined> => requiredText(about).optional().describe(about);

export const requiredText = (about: string): z.ZodString => z.string().overwrite(printable).describe(about);

export const repeatable = (about: string): z.ZodType<string[] | undefined> =>
  z.array(z.string()).optional().describe(about);

export const choice = <const Choice extends string>(
  choices: readonly Choice[],
  about: string,
): z.ZodType<Choice | undefined> => z.enum(choices).optional().describe(about);

function filterOf(name: string): z.ZodType {
  const values = isTimeUnit(name) ? 'Write it as rows do.' : `\`${NONE}\` selects unknown.`;
  return repeatable(`Only this ${name}. Repeat it for alternatives. ${values}`);
}

export const filtersOf = (dimensions: readonly string[]): Params =>
  Object.fromEntries(dimensions.map((name) => [name, filterOf(name)]));

export const id = requiredText('Which one, by the `id` that its list gives.');

export const PERIOD = {
  from: text('The first day, such as `2026-12-01`. Without it, from the start of history.'),
  to: text('The last day, which is included.'),
};
export const tz = text("The zone in which days are cut, such as `Asia/Kolkata`. The server's by default.");

export const query = group({ ...PERIOD, tz, ...filtersOf(DIMENSIONS) }, (search) => parseQuery(search, systemZone()));

export const by = repeatable(`What to split the rows by, separated by commas: ${DIMENSIONS.join(', ')}.`).transform(
  (lists = []) => parseDimensions(lists.join()),
);

const MOST_ROWS = 1e9;
const WHOLE = 'it must be a whole number';
const rows = z.coerce.number(WHOLE).int(WHOLE).min(0, WHOLE).lt(MOST_ROWS, WHOLE).optional();

export const page = z
  .object({
    limit: rows.describe('The most rows to give. All by default. Totals still cover every row.'),
    offset: rows.describe('How many rows to skip.'),
  })
  .transform(({ limit, offset }): Page | undefined =>
    limit === undefined && offset === undefined ? undefined : { limit: limit ?? MOST_ROWS, offset },
  );
