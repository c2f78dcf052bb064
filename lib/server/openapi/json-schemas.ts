// Turns zod schemas into the JSON Schemas of one OpenAPI document, in which each answer's type is written once.
import { z } from 'zod';
import * as answers from '@/lib/core/answers/schemas';

export type JsonSchema = z.core.JSONSchema.BaseSchema;

const COMPONENTS = '#/components/schemas/';

for (const [id, schema] of Object.entries(answers)) {
  if (schema instanceof z.ZodType && /^[A-Z]/.test(id)) z.globalRegistry.add(schema, { ...schema.meta(), id });
}

/** Drops what zod adds for its own sake: the range of safe integers, and a pattern for each format. */
function tidy({ jsonSchema }: { jsonSchema: JsonSchema }): void {
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.format) delete jsonSchema.pattern;
}

export class JsonSchemas {
  /** The named ones that have been referred to. */
  readonly components: Record<string, JsonSchema> = {};

  /** An `input` may leave out what has a default. An `output` has no field but those listed. */
  of(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
    // In a wrapper, a named schema is referred to like any other, and not written out as the root.
    const made = z.toJSONSchema(z.array(schema), { io, override: tidy });
    const { items, $defs } = JSON.parse(JSON.stringify(made).replaceAll('"#/$defs/', `"${COMPONENTS}`));
    Object.assign(this.components, $defs);
    return items;
  }
}
