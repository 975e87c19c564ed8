// The model reads the tools' schemas on every turn, so they are listed in a short form.
// It accepts all that the full schema does, and the full one still checks each call.
import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** A call that breaks one of these is told so, and before that they tell the model nothing. */
const UNLISTED = [
  "$schema",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "pattern",
  "propertyNames",
  "additionalProperties",
] as const;
const WORTH_REFERRING = 110;
const FIELDS_WORTH_REFERRING = 5;

export function fullSchema(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  return z.toJSONSchema(schema, { io });
}

export function fieldsOf(schema: JsonSchema): [string, JsonSchema][] {
  return Object.entries(schema.properties ?? {}) as [string, JsonSchema][];
}

function mapFields(
  schema: JsonSchema,
  map: (field: JsonSchema, name: string) => JsonSchema,
): Record<string, JsonSchema> {
  return Object.fromEntries(fieldsOf(schema).map(([name, field]) => [name, map(field, name)]));
}

/** A union of different types becomes a list of types, since each keyword but `enum` concerns one type only. */
function mergeUnion({ anyOf = [], ...rest }: JsonSchema): JsonSchema {
  const branches = anyOf.map(shortSchema);
  const types = branches.flatMap(({ type }) => type ?? "any");
  const isChoice = branches.some((branch) => branch.enum || branch.const !== undefined);
  const isOptionalChoice = branches.length === 2 && branches[0]?.enum && types[1] === "null";
  if (new Set(types).size < types.length || types.includes("any") || (isChoice && !isOptionalChoice)) {
    return { ...rest, anyOf: branches };
  }
  const merged = Object.assign({}, ...branches, rest, { type: types });
  return isOptionalChoice ? { ...merged, enum: [...merged.enum, null] } : merged;
}

/** Objects told apart by their `type` become one, which says the fields that each type takes. */
function mergeKinds({ oneOf = [], ...rest }: JsonSchema): JsonSchema {
  const kinds = oneOf.map((kind) => ({
    types: (kind.properties?.type as JsonSchema | undefined)?.enum ?? [],
    ...shortSchema(kind),
  }));
  const usage = kinds.map(({ types, ...kind }) => {
    const names = fieldsOf(kind as JsonSchema).flatMap(([name]) => (name === "type" ? [] : name));
    return `${types.join("|")}(${names.map((name) => `${name}${kind.required?.includes(name) ? "!" : ""}`).join(",")})`;
  });
  const type = {
    type: "string",
    enum: kinds.flatMap(({ types }) => types),
    description: `Takes (! = required): ${usage.join(" ")}`,
  };
  const fields = Object.assign({}, ...kinds.toReversed().map(({ properties }) => properties));
  return { ...rest, type: "object", properties: { ...fields, type }, required: ["type"] } as JsonSchema;
}

export function shortSchema(full: JsonSchema): JsonSchema {
  const schema = full.anyOf ? mergeUnion(full) : full.oneOf ? mergeKinds(full) : { ...full };
  for (const keyword of UNLISTED) delete schema[keyword];
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if ([0, 1, Number.MIN_SAFE_INTEGER].includes(schema.minimum ?? 0)) delete schema.minimum;
  if (schema.properties) schema.properties = mapFields(schema, shortSchema);
  if (schema.items) schema.items = shortSchema(schema.items as JsonSchema);
  return schema;
}

/** A list's items are named too, because some hosts refuse a list without them. */
function typeOnly({ type, items }: JsonSchema): JsonSchema {
  return { type, ...(items && { items: typeOnly(items as JsonSchema) }) } as JsonSchema;
}

/** Lists each tool's schemas in turn. What an earlier tool has spelled out, a later one refers to. */
export class SchemaLister {
  readonly #shapes = new Map<string, string>();
  readonly #results = new Map<string, string[]>();
  readonly #described = new Map<string, string>();

  /** The earlier place that has the same text. The first asker becomes that place. */
  static #earlier(known: Map<string, string>, text: string, place: string): string | undefined {
    if (known.has(text)) return known.get(text);
    known.set(text, place);
    return undefined;
  }

  input(tool: string, input: z.ZodType): JsonSchema {
    const schema = shortSchema(fullSchema(input, "input"));
    const properties = mapFields(schema, (field, name) => {
      const { description = "", type: _type, ...shape } = field;
      const text = JSON.stringify(shape);
      const hasFields = text.length > WORTH_REFERRING && !field.required;
      const same = hasFields ? SchemaLister.#earlier(this.#shapes, text, `${tool}'s ${name}`) : undefined;
      if (same) return { ...typeOnly(field), description: `As ${same}` };
      const isLong = description.length > 40;
      const said = isLong ? SchemaLister.#earlier(this.#described, `${name} ${description}`, tool) : undefined;
      return said ? { ...field, description: `See ${said}` } : field;
    });
    return { ...schema, properties, additionalProperties: false };
  }

  /**
   * Names and types alone and, after the first tool, only of the fields that are always there. It stays open, so that a
   * client that remembers it accepts a later release's results.
   */
  output(tool: string, output: z.ZodType): JsonSchema {
    const schema = shortSchema(fullSchema(output, "output"));
    const all = fieldsOf(schema);
    const names = all.map(([name]) => name);
    const [same, known = []] =
      [...this.#results].find(
        ([, fields]) =>
          fields.filter((name) => names.includes(name)).length >= Math.max(FIELDS_WORTH_REFERRING, fields.length - 1),
      ) ?? [];
    this.#results.set(tool, names);
    const isFirst = this.#results.size === 1;
    const own = all.filter(([name]) => !known.includes(name) && (isFirst || schema.required?.includes(name)));
    const properties = Object.fromEntries(own.map(([name, { type }]) => [name, { type }]));
    return { type: "object", ...(same && { description: `As ${same}'s` }), ...(own.length > 0 && { properties }) };
  }
}
