// A sum that a caller states is checked once and not kept. Kept, it would refuse every later correction.
import type { Data, DataSchema } from "../../shared/data.ts";
import { isRecord } from "../../shared/is-record.ts";

function strip(value: unknown, { properties = {}, items }: DataSchema): unknown {
  if (Array.isArray(value)) return items ? value.map((item) => strip(item, items)) : value;
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).flatMap(([field, inner]) => {
    const declared = Object.hasOwn(properties, field) ? properties[field] : undefined;
    return declared?.writeOnly ? [] : [[field, declared ? strip(inner, declared) : inner]];
  });
  return Object.fromEntries(entries);
}

export function withoutStatedSums(data: Data, schema: DataSchema): Data {
  return strip(data, schema) as Data;
}

/** The schema of what is kept, and so of what a form can show. */
export function keptFields(schema: DataSchema): DataSchema {
  const { properties, items } = schema;
  const fields = Object.entries(properties ?? {}).flatMap(([field, inner]) =>
    inner.writeOnly ? [] : [[field, keptFields(inner)]],
  );
  return {
    ...schema,
    ...(properties && { properties: Object.fromEntries(fields) }),
    ...(items && { items: keptFields(items) }),
  };
}
