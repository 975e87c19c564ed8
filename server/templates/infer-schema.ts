import type { Data, DataSchema } from "../../shared/data.ts";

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

export function inferSchema(data: Data): DataSchema {
  return schemaOf([data], "", 0);
}
