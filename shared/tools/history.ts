// The view's tools for a document's past, and for what happens to it elsewhere.
import { z } from "zod";
import { boxSchema } from "../findings.ts";
import { strictObject } from "../strict-object.ts";
import { documentIdArgument, passwordArgument, revisionArgument } from "./arguments.ts";
import { placeSchema } from "./editing.ts";
import { drawPagesOutput } from "./view.ts";

export const historyEntrySchema = z.object({
  revision: z.int(),
  by: z.enum(["agent", "person"]),
  at: z.string(),
  changes: z.array(z.string()),
  edited: z.boolean().optional().describe("Made by edit_pdf"),
});

export type HistoryEntry = z.infer<typeof historyEntrySchema>;

export const historyInput = strictObject({
  document_id: documentIdArgument,
  up_to: revisionArgument.optional().describe("The newest revision to list. Default: the latest"),
  limit: z.int().min(1).max(50).default(30),
});

export const historyOutput = z.object({
  revisions: z.array(historyEntrySchema).describe("Newest first. The last page ends with revision 1"),
  page_sizes: drawPagesOutput.shape.page_sizes.describe("Of the first revision listed"),
});

export const compareInput = strictObject({
  document_id: documentIdArgument,
  from: revisionArgument,
  to: revisionArgument,
  password: passwordArgument,
  other_passwords: z.array(passwordArgument.unwrap()).max(10).optional().describe("Each revision may have its own"),
});

const sideSchema = z.object({
  page: z.int(),
  text: z.string().optional().describe("Absent on the side that lacks the thing"),
  /** On the side that lacks some words, a box with no width shows where they were or will be. */
  marks: z.array(z.object({ page: z.int(), box: boxSchema })),
});

const differenceSchema = z.object({
  subject: z.enum(["text", "annotation", "field", "page", "look"]),
  change: z.enum(["added", "removed", "changed", "moved", "rotated"]),
  name: z.string().optional().describe("A field's label, or an annotation's type"),
  count: z.int().optional().describe("How many pages it concerns, if more than one"),
  before: sideSchema,
  after: sideSchema,
});

export const compareOutput = z.object({
  differences: z.array(differenceSchema).describe("In the order of the later revision's pages"),
  notes: z.array(z.string()).describe("What differs and has no place, and what was not compared"),
  is_complete: z.boolean(),
});

export type Side = z.infer<typeof sideSchema>;
export type Difference = z.infer<typeof differenceSchema>;
export type Comparison = z.infer<typeof compareOutput>;

/** Well under the 60 s after which clients and some hosts give up on a call. */
export const MAX_WATCH_MS = 20_000;

export const watchInput = strictObject({
  document_id: documentIdArgument,
  after: revisionArgument,
  wait_ms: z.int().min(0).max(MAX_WATCH_MS).default(MAX_WATCH_MS),
});

export const watchOutput = z.object({
  revision: z.int().describe("The latest"),
  news: historyEntrySchema
    .extend({ focus: placeSchema.optional() })
    .optional()
    .describe("The latest revision, if it is newer than `after`"),
});

export type News = NonNullable<z.infer<typeof watchOutput>["news"]>;
