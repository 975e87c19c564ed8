// What a batch is made of.
import { createHash } from "node:crypto";
import type { Data } from "../../shared/data.ts";
import { isRecord } from "../../shared/is-record.ts";
import type { BatchInput, Failure } from "../../shared/tools/batch.ts";
import type { DocumentKey } from "../../storage/document-records.ts";
import type { FrozenTemplate } from "../templates/template.ts";

/** What a later call with the same key inherits, if it does not give it anew. */
export type BatchOptions = Omit<
  BatchInput,
  "template_id" | "batch_key" | "rows" | "file" | "attachment" | "dry_run" | "cancel"
>;

/** What one document is made from, without the data that is common to all. */
export interface Job {
  data: Data;
  filename?: string | undefined;
  /** The line that each item of each list came from. */
  itemLines: Record<string, number[]>;
  /** Where each currency sign was first seen. */
  currencySigns: Record<string, Failure>;
}

export type Planned = { line: number; identity: string; digest: string } & ({ job: Job } | { problems: Failure[] });

export interface Plan {
  documents: Planned[];
  unit: "line" | "row";
  columns: Record<string, string>;
  unmapped: string[];
  notes: string[];
}

/** The stored part of a batch that all its documents share. */
export interface BatchBody extends Pick<Plan, "unit" | "unmapped" | "notes"> {
  batchKey: string;
  /** The id or slug that the caller gave. */
  templateId: string;
  template: FrozenTemplate;
  options: BatchOptions;
}

export interface Batch extends BatchBody {
  key: DocumentKey;
}

/** The order of an object's fields does not count. */
export function digestOf(value: unknown): string {
  const sorted = (_: string, part: unknown): unknown =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
  return createHash("sha256").update(JSON.stringify(value, sorted)).digest("hex").slice(0, 20);
}
