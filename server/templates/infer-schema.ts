import type { Data, DataSchema } from "../../shared/data.ts";
import type { Variable } from "./engine/variables.ts";

const MAX_DEPTH = 12;

function formatOf(texts: string[], name: string): DataSchema["format"] {
  const all = (pattern: RegExp): boolean => texts.length > 0 && texts.every((text) => pattern.test(text));
  if (all(/^\d{4}-\d\d-\d\d$/)) return "date";
  // Digits alone may be a code, such as a postal code, so only a point makes text a number.
  if (all(/^-?(0|[1-9]\d*)(\.\d+)?$/) && texts.some((text) => text.includes("."))) return "decimal";
  if (all(/^#([\da-f]{3}|[\da-f]{6})$/i)) return "color";
  if (all(/^[^\s@]{1,64}@[^\s@]{1,255}$/)) return "email";
  if (all(/^data:image\//) || /(^|_)(logo|image|photo)(_url)?$/i.test(name)) return "image";
  return texts.some((text) => text.includes("\n") || text.length > 120) ? "multiline" : undefined;
}

/** One schema for all the values that a field has, as in the items of a list. */
function schemaOf(samples: unknown[], name: string, depth: number): DataSchema {
  const values = samples.filter((value) => value !== null && value !== undefined);
  if (values.length === 0 || depth > MAX_DEPTH) return {};
  if (values.every(Array.isArray)) return { type: "array", items: schemaOf(values.flat(), name, depth + 1) };
  if (values.every((value) => typeof value === "object" && !Array.isArray(value))) {
    const fields = new Map<string, unknown[]>();
    for (const [key, value] of values.flatMap((object) => Object.entries(object as Data))) {
      if (!fields.get(key)?.push(value)) fields.set(key, [value]);
    }
    const properties = [...fields].map(([key, all]) => [key, schemaOf(all, key, depth + 1)]);
    return { type: "object", properties: Object.fromEntries(properties) };
  }
  if (values.every((value) => typeof value === "boolean")) return { type: "boolean" };
  if (values.every((value) => typeof value === "number")) return { type: "number" };
  if (!values.every((value) => typeof value === "string" || typeof value === "number")) return {};

  const format = formatOf(values.map(String).filter(Boolean), name);
  const hasNumbers = format === "decimal" || values.some((value) => typeof value === "number");
  return { type: hasNumbers ? ["string", "number"] : "string", ...(format && { format }) };
}

/** The schema of a place in the data, which is added if the sample lacks it. Undefined if the sample rules it out. */
function reach(root: DataSchema, { keys, isRequired }: Variable): DataSchema | undefined {
  let schema = root;
  for (const key of keys.slice(0, MAX_DEPTH)) {
    const type = key === "*" ? "array" : "object";
    schema.type ??= type;
    if (schema.type !== type || key === "__proto__") return undefined;
    if (key === "*") {
      schema.items ??= {};
      schema = schema.items;
      continue;
    }
    schema.properties ??= {};
    if (!Object.hasOwn(schema.properties, key)) schema.properties[key] = {};
    if (isRequired && !schema.required?.includes(key)) schema.required = [...(schema.required ?? []), key];
    schema = schema.properties[key] as DataSchema;
  }
  return schema;
}

function refine(schema: DataSchema, use: Variable["use"]): void {
  if (use === "list") {
    schema.type ??= "array";
    if (schema.type === "array") schema.items ??= {};
  } else if (use === "decimal" && (schema.type === undefined || schema.type === "string")) {
    Object.assign(schema, { type: ["string", "number"], format: use });
  } else if (use && use !== "test" && schema.type === undefined) {
    Object.assign(schema, { type: "string", format: use });
  } else if (use === "multiline" && schema.type === "string") schema.format = use;
}

/** From sample data, and from what a template does with its variables. */
export function inferSchema(data: Data, variables: Variable[] = []): DataSchema {
  const root = schemaOf([data], "", 0);
  const used = variables.map((variable) => ({ schema: reach(root, variable) ?? {}, use: variable.use }));
  for (const { schema, use } of used) refine(schema, use);
  for (const { schema, use } of used) if (use !== "test") schema.type ??= "string";
  // What is only ever tested is a flag.
  for (const { schema } of used) schema.type ??= "boolean";
  return root;
}
