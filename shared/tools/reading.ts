// The tools that let the model look at pages.

import { z } from "zod";
import { totalsSchema } from "../data.ts";
import { boxSchema, findingSchema } from "../findings.ts";
import { appliedFormatSchema } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { annotationSchema, formFieldSchema } from "../marks.ts";
import { receivedInvoiceSchema } from "../received-invoice.ts";
import { strictObject } from "../strict-object.ts";
import { contentOfDocument, pagesArgument } from "./arguments.ts";
import { renderInput } from "./documents.ts";

export const readPdfInput = strictObject({
  ...contentOfDocument,
  as: z
    .enum(["text", "image", "fields", "annotations", "source", "invoice"])
    .default("text")
    .describe("source is the HTML or Markdown, for edits; invoice is Factur-X/ZUGFeRD data"),
  pages: pagesArgument.optional().describe('Such as [1, 3] or "2-4, 7". Default: from the first, as many as fit'),
  search: z.string().trim().min(1).max(200).optional().describe("Gives the matches in the text, with their boxes"),
  offset: z.int().min(0).optional().describe("Where to go on, as a result's more says"),
});

export const readPdfOutput = z.object({
  document_id: z.string(),
  revision: z.int(),
  page_count: z.int(),
  pages: z.array(z.object({ page: z.int(), text: z.string() })).optional(),
  matches: z.array(z.object({ page: z.int(), text: z.string(), box: boxSchema })).optional(),
  match_count: z.int().optional(),
  title: z.string().optional(),
  author: z.string().optional(),
  outline: z.array(z.object({ title: z.string(), level: z.int(), page: z.int().optional() })).optional(),
  fields: z.array(formFieldSchema).optional(),
  annotations: z.array(annotationSchema).optional(),
  received_invoice: receivedInvoiceSchema.optional(),
  notes: z.array(z.string()).optional(),
  images: z.array(z.int()).optional().describe("The pages that the result's images show"),
  source: z.string().optional(),
  source_type: z.string().optional(),
  header_html: z.string().optional(),
  footer_html: z.string().optional(),
  more: z.string().optional().describe("How to get what was left out"),
});

export const readInvoiceInput = strictObject({
  ...contentOfDocument,
  offset: z.int().min(0).default(0).describe("The first line to give, counted from 0"),
});

export const readInvoiceOutput = z.object({ invoice: receivedInvoiceSchema.optional() });

export const previewInput = strictObject({
  ...renderInput.omit({
    document_id: true,
    from_document_id: true,
    base_revision: true,
    edits: true,
    data_changes: true,
    filename: true,
    e_invoice: true,
    pdfa: true,
    accessible: true,
    delivery: true,
  }).shape,
  pages: pagesArgument.optional().describe(`Such as [1, 3] or "2-4". Default: the first ${LIMITS.pageImages}`),
});

export const previewOutput = z.object({
  page_count: z.int(),
  images: z.array(z.int()).describe("The pages that the result's images show"),
  format: appliedFormatSchema,
  findings: z.array(findingSchema),
  notes: z.array(z.string()),
  totals: totalsSchema.optional(),
  more: z.string().optional(),
});
