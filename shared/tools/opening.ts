// The tools that bring a PDF in and hand one out.
import { z } from "zod";
import { strictObject } from "../strict-object.ts";
import { summarySchema } from "../summary.ts";
import { documentIdArgument, pageArgument, passwordArgument, revisionOfDocument } from "./arguments.ts";
import { fileArguments } from "./files.ts";

export const displayInput = strictObject({
  url: z.string().min(1).max(8000).optional(),
  path: z.string().min(1).max(4000).optional(),
  document_id: documentIdArgument.optional().describe("Or an uploaded file's id"),
  attachment: fileArguments.attachment,
  password: passwordArgument.describe("Leave it out: the view asks the person"),
  page: pageArgument.optional(),
  search: z.string().trim().min(1).max(200).optional(),
});

export const pdfChoicesSchema = z.object({
  /** Stored documents, most recently changed first. */
  documents: z.array(
    z.object({ document_id: z.string(), filename: z.string(), page_count: z.int(), updated_at: z.string() }),
  ),
  /** PDFs under the roots. */
  files: z.array(z.object({ path: z.string(), size_bytes: z.int() })),
});

/** With no PDF named, there is no summary, and `picker` is set. */
export const displayOutput = summarySchema.partial().extend({
  page: z.int().optional(),
  search: z.string().optional(),
  match_count: z.int().optional(),
  /** Set if the count stopped at this page, short of the end. */
  searched_to: z.int().optional(),
  picker: pdfChoicesSchema.extend({ upload_url: z.string().optional(), file_id: z.string().optional() }).optional(),
});

export const listChoicesInput = strictObject({ query: z.string().max(200).optional() });

export const UPLOAD_PART_BYTES = 512 * 1024;

/** The view has no network, so a file from the person's device travels in parts. The first call gives the id. */
export const uploadPartInput = strictObject({
  upload_id: z.string().max(100).optional(),
  offset: z.int().min(0),
  total_bytes: z.int().min(0),
  bytes: z.base64().max(Math.ceil(UPLOAD_PART_BYTES / 3) * 4),
});

export const uploadPartOutput = z.object({ upload_id: z.string() });

export const openChoiceInput = strictObject({
  path: z.string().min(1).max(4000).optional(),
  upload_id: z.string().max(100).optional(),
  filename: z.string().max(1000).optional(),
});

export const saveInput = strictObject({
  ...revisionOfDocument,
  path: z.string().min(1).max(4000).optional().describe("A file or a folder under a root. Default: the first root"),
  overwrite: z.boolean().optional(),
});

export const saveOutput = z.object({ path: z.string(), revision: z.int(), size_bytes: z.int() });
