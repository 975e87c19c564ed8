// The stored form of templates and components. A change here needs a migration once it has been released.
import { randomBytes } from "node:crypto";
import type { Data, DataSchema } from "../../../shared/data.ts";
import { GalleyError } from "../../../shared/errors.ts";
import type { FormatChange } from "../../../shared/format.ts";
import type { COMPONENT_TYPES } from "../../../shared/tools/templates.ts";
import type { Library, LibraryEntry } from "../../../storage/library.ts";
import type { Caller, Services } from "../../documents/services.ts";

interface Versioned {
  id: string;
  name: string;
  version: number;
  /** Null for a built-in. */
  created_at: string | null;
  updated_at: string | null;
}

export interface TemplateRecord extends Versioned {
  slug: string;
  html: string;
  plain_text: string | null;
  pdf_format: FormatChange;
  sample_data: Data;
  data_schema: DataSchema | null;
  header_component_id: string | null;
  footer_component_id: string | null;
  kind?: string | undefined;
}

export interface ComponentRecord extends Versioned {
  type: (typeof COMPONENT_TYPES)[number];
  html: string;
  preview: string | null;
}

export function libraryOf({ store }: Services, { workspace }: Caller): Library {
  return store.library(workspace);
}

export function firstVersion(prefix: "tmpl" | "comp"): Omit<Versioned, "name"> {
  const now = new Date().toISOString();
  return { id: `${prefix}_${randomBytes(10).toString("hex")}`, version: 1, created_at: now, updated_at: now };
}

export function nextVersion<Item extends Versioned>(item: Item, changes: Partial<Item>): Item {
  return { ...item, ...changes, version: item.version + 1, updated_at: new Date().toISOString() };
}

/** What a call leaves out is kept. */
export function given<Fields extends object>(
  fields: Fields,
): { [Name in keyof Fields]?: Exclude<Fields[Name], undefined> } {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as never;
}

export function assertVersionExists(version: number | undefined, latest: number): void {
  if (version === undefined || version <= latest) return;
  throw new GalleyError("not_found", `version: ${version} does not exist. The latest is ${latest}.`);
}

/** Takes one entry more than the limit, which tells that there are more. */
export function pageOf<Entry>(
  entries: Entry[],
  limit: number,
  cursorOf: (entry: Entry) => string,
): { shown: Entry[]; has_more: boolean; next_cursor?: string } {
  const shown = entries.slice(0, limit);
  const last = entries.length > limit ? shown.at(-1) : undefined;
  return { shown, has_more: last !== undefined, ...(last && { next_cursor: cursorOf(last) }) };
}

export function handleOf({ handle }: Pick<LibraryEntry, "handle">): string {
  return handle;
}
