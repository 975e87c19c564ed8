// The tools that make, find and delete documents.

import { z } from "zod";
import { dataSchema } from "../data.ts";
import { formatChangeSchema, presetSchema } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { E_INVOICES } from "../standards.ts";
import { strictObject } from "../strict-object.ts";
import { summarySchema } from "../summary.ts";
import { documentIdArgument, passwordArgument, revisionArgument } from "./arguments.ts";
import { historyEntrySchema } from "./history.ts";

function textUpTo(characters: number): z.ZodString {
  const error = `Too large: the limit is ${characters} characters. Link to large images, or split the document`;
  return z.string().max(characters, { error });
}

const source = textUpTo(LIMITS.sourceCharacters);

const band = textUpTo(LIMITS.headerCharacters).nullish();

const editSchema = strictObject({
  find: source.min(1).describe("Exact text of the source; it must occur once"),
  replace: source,
  all: z.boolean().optional().describe("Replace every occurrence"),
});

export type Edit = z.infer<typeof editSchema>;

export const renderInput = strictObject({
  html: source.optional().describe("A whole page or a fragment. Images, fonts and scripts: public or data: URLs"),
  markdown: source.optional().describe("GitHub-flavoured"),
  template_id: z.string().max(200).optional().describe('Such as "invoice"; get_template shows the data that it takes'),
  data: dataSchema
    .optional()
    .describe("Fills the template, or the source as Handlebars. A revision merges it: null removes, a list replaces"),
  data_changes: dataSchema.optional().describe('Changes stored data by path: {"lines.0.quantity": 3}'),
  document_id: documentIdArgument.optional().describe("Revise this document. What the call omits is kept"),
  from_document_id: documentIdArgument
    .optional()
    .describe('Start from a copy of this document. With template_id "credit-note", it cites this invoice'),
  base_revision: revisionArgument.optional().describe("Refuse to overwrite a field that changed after this revision"),
  edits: z.array(editSchema).max(LIMITS.edits).optional().describe("Changes to the stored source, in order"),
  format_preset: presetSchema.optional(),
  format: formatChangeSchema.optional().describe("Beats the document's own CSS; null unsets a field"),
  header_html: band.describe(
    'On every page, in the body\'s styles; its height is reserved. Classes "pageNumber" and "totalPages" are filled in. ' +
      'data-pages="first", "last", "not-first" or "not-last" limits an element to those pages',
  ),
  footer_html: band.describe("As header_html"),
  toc: z
    .boolean()
    .optional()
    .describe("A linked table of contents with page numbers, in <nav data-toc> if there is one"),
  bookmarks: z.boolean().optional().describe("From the headings. Default: with a table of contents"),
  watermark: z.string().trim().max(60).nullish().describe("Faint text across every page"),
  title: z.string().max(200).nullish().describe("Default: the document's own"),
  language: z
    .string()
    .regex(/^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,4}$/, 'Give a language tag, such as "en" or "de-CH"')
    .nullish()
    .describe("Sets the text's direction too"),
  e_invoice: z.enum(E_INVOICES).nullish().describe("For invoice and credit-note. The last two also give xml_url"),
  pdfa: z.boolean().nullish().describe("PDF/A-3b"),
  accessible: z.boolean().nullish().describe("PDF/UA-1"),
  filename: z.string().max(1000).optional().describe("Default: the document's title"),
  delivery: z.enum(["url", "base64"]).optional().describe("base64 adds pdf_base64, up to 5 MB. Default: url"),
});

export const renderOutput = summarySchema.extend({ pdf_base64: z.string().optional() });

export const getDocumentInput = strictObject({
  document_id: documentIdArgument,
  revision: revisionArgument.optional().describe("Default: the latest"),
  include_data: z.boolean().optional(),
  compare_to: revisionArgument.optional().describe("List what differs on the pages from this revision"),
  password: passwordArgument,
});

export const getDocumentOutput = summarySchema.extend({
  latest_revision: z.int(),
  differences: z.array(z.string()).optional(),
  data: dataSchema.optional(),
  history: z.array(historyEntrySchema).describe("The last revisions up to this one, newest first"),
});

const dateArgument = z
  .string()
  .refine((text) => z.iso.date().safeParse(text).success, "Give a real date as YYYY-MM-DD")
  .optional();

export const listDocumentsInput = strictObject({
  query: z.string().max(200).optional().describe("Part of the file name, customer or number"),
  customer: z.string().max(200).optional(),
  number: z.string().max(200).optional(),
  from: dateArgument.describe("The earliest date that the document bears, as YYYY-MM-DD"),
  to: dateArgument,
  status: z.enum(["draft", "final"]).optional(),
  limit: z.int().min(1).max(100).default(20),
  cursor: z.string().max(200).optional(),
});

export const listDocumentsOutput = z.object({
  documents: z.array(
    z.object({
      document_id: z.string(),
      filename: z.string(),
      revision: z.int(),
      page_count: z.int(),
      size_bytes: z.int(),
      created_at: z.string(),
      updated_at: z.string(),
      number: z.string().optional(),
      customer: z.string().optional(),
      date: z.string().optional(),
      finalized_at: z.string().optional(),
    }),
  ),
  has_more: z.boolean(),
  next_cursor: z.string().optional(),
});

export const deleteDocumentInput = strictObject({ document_id: documentIdArgument });
export const deleteDocumentOutput = z.object({ document_id: z.string(), deleted: z.boolean() });
