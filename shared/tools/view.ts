// The tools that only the view calls.

import { z } from "zod";
import { dataSchema } from "../data.ts";
import { boxSchema } from "../findings.ts";
import { formatChangeSchema } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { strictObject } from "../strict-object.ts";
import { summarySchema } from "../summary.ts";
import { contentOfDocument, documentIdArgument, revisionArgument, revisionOfDocument } from "./arguments.ts";

const pageSizesSchema = z
  .array(z.object({ count: z.int(), width: z.number(), height: z.number() }))
  .describe("Runs of pages of one size, in points");

export type PageSizes = z.infer<typeof pageSizesSchema>;

const fileArgument = z.enum(["pdf", "xml"]).optional().describe("xml is an e-invoice's XML file");

export const readChunkInput = strictObject({
  ...revisionOfDocument,
  file: fileArgument,
  offset: z.int().min(0).default(0),
  length: z.int().min(1).default(LIMITS.chunkBytes).describe(`At most ${LIMITS.chunkBytes} bytes are returned`),
});

export const readChunkOutput = z.object({
  bytes: z.string().describe("Base64"),
  offset: z.int(),
  byte_count: z.int(),
  total_bytes: z.int(),
  has_more: z.boolean(),
  xml_filename: z.string().optional(),
});

export const rerenderInput = strictObject({
  document_id: documentIdArgument,
  base_revision: revisionArgument.optional().describe("The revision on screen"),
  format: formatChangeSchema.optional(),
  data: dataSchema.optional().describe('Changes by path, such as {"lines.0.quantity": 3}; null removes'),
  undo: revisionArgument.optional().describe("Take back what the person changed in this revision"),
  reset: z.boolean().optional().describe("Take back all of the person's adjustments"),
});

export const rerenderOutput = z.object({
  ...summarySchema.shape,
  ...readChunkOutput.shape,
  page_sizes: pageSizesSchema,
});

export const drawPagesInput = strictObject({
  ...contentOfDocument,
  pages: z.array(z.int().min(1)).min(1).max(3).describe("A page past the end means the last page"),
  width: z.int().min(50).max(2000).describe("Pixels"),
  draft: formatChangeSchema.optional().describe("Draw the pages as they would be after this change; nothing is stored"),
  region: boxSchema.optional().describe("Only this part of each page, in points; width is then the part's"),
  only_heavy: z.boolean().optional().describe("Leave out, without drawing them, the pages that are not heavy"),
});

export const drawPagesOutput = z.object({
  revision: z.int().describe("The revision drawn, or the one that the draft starts from"),
  page_count: z.int(),
  page_sizes: pageSizesSchema,
  pictures: z.array(
    z.object({
      page: z.int(),
      data_url: z.string().describe("JPEG or WebP. It is narrower than was asked if the result would be too long"),
      heavy: z.boolean().optional().describe("PDF.js would freeze the view while it drew this page"),
      damaged: z.boolean().optional().describe("The page cannot be read, so its picture is blank"),
    }),
  ),
});

export const linkInput = strictObject({ ...revisionOfDocument, file: fileArgument });
export const linkOutput = z.object({ url: z.string().describe("An HTTP link that downloads the revision") });
