// The places in a document's data that a form can show, from its schema and from the data itself. Pure.
import type { DataSchema } from "../../shared/data.ts";
import { isRecord } from "../../shared/is-record.ts";
import { type Address, newItemName, type Tree } from "./tree.ts";

export interface Place extends Address {
  /** The names from the root down, joined by dots. An item's name is its lasting one. */
  key: string;
  label: string;
  schema: DataSchema;
  isRequired: boolean;
  parent: Place | undefined;
}

export function rootPlace(schema: DataSchema): Place {
  const root = { key: "", name: "", label: "Details", isRequired: true, isItem: false, parent: undefined };
  return { ...root, schema: { ...schema, type: "object" } };
}

export function isGroup({ schema }: Place): boolean {
  return schema.type === "object" || schema.type === "array";
}

export function isWithin({ key }: Place, outer: Place): boolean {
  return key === outer.key || key.startsWith(`${outer.key}.`);
}

/** From the outermost place below the root down to this one. */
export function trailOf(place: Place): Place[] {
  return place.parent ? [...trailOf(place.parent), place] : [];
}

/** The data's own shape wins over the schema's, so that a list or a group is never overwritten as text. */
function fitted(schema: DataSchema | undefined, value: unknown): DataSchema {
  if (Array.isArray(value)) return { ...schema, type: "array", items: fitted(schema?.items, value[0]) };
  if (isRecord(value)) {
    const unlisted = Object.entries(value).map(([name, child]) => [name, fitted(schema?.properties?.[name], child)]);
    return { ...schema, type: "object", properties: { ...schema?.properties, ...Object.fromEntries(unlisted) } };
  }
  if (value === undefined || value === null) return schema ?? {};
  if (schema?.type && schema.type !== "object" && schema.type !== "array") return schema;
  return { ...schema, type: typeof value as "string" | "number" | "boolean" };
}

export function labelFrom(name: string): string {
  const words = name.replace(/_+/g, " ").replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

/** A name with a dot in it has no path, so it is left out. */
export function propertiesOf(parent: Place, tree: Tree | undefined): Place[] {
  return Object.entries(fitted(parent.schema, tree?.value).properties ?? {})
    .filter(([name]) => name !== "" && !name.includes("."))
    .map(([name, schema]) => ({
      key: parent.key ? `${parent.key}.${name}` : name,
      name,
      label: schema.title ?? labelFrom(name),
      schema,
      isRequired: parent.schema.required?.includes(name) ?? false,
      isItem: false,
      parent,
    }));
}

export function itemOf(list: Place, name: string, index: number, value?: unknown): Place {
  const schema = fitted(list.schema.items, value);
  const label = `${schema.title ?? "Item"} ${index + 1}`;
  return { key: `${list.key}.${name}`, name, label, schema, isRequired: true, isItem: true, parent: list };
}

/** Where the schema requires nothing, the template still prints something: a new item needs what the last one has. */
export function newItemOf(list: Place, tree: Tree | undefined): Place {
  const last = [...(tree?.children.values() ?? [])].at(-1);
  const item = itemOf(list, newItemName(), tree?.children.size ?? 0, last?.value);
  const filled = [...(last?.children ?? [])].flatMap(([name, { value }]) => (value === "" ? [] : [name]));
  return { ...item, schema: { required: filled, ...item.schema } };
}
