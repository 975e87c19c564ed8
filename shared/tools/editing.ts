// The tools that change a PDF's pages, and list what can be changed.
import { z } from "zod";
import { boxSchema } from "../findings.ts";
import { LIMITS } from "../limits.ts";
import { annotationSchema, formFieldSchema } from "../marks.ts";
import { operationSchema } from "../operations.ts";
import { strictObject } from "../strict-object.ts";
import { summarySchema } from "../summary.ts";
import {
  contentOfDocument,
  documentIdArgument,
  pageArgument,
  passwordArgument,
  revisionArgument,
} from "./arguments.ts";

export const editInput = strictObject({
  document_id: documentIdArgument,
  operations: z.array(operationSchema).min(1).max(LIMITS.operations),
  password: passwordArgument,
  base_revision: revisionArgument.optional().describe("Refuse if pages moved after this revision"),
  as_copy: z.boolean().optional().describe("Make a new document, and leave this one as it is"),
  break_signature: z.boolean().optional().describe("Go on although a digital signature becomes invalid"),
  // A host does not say whether the view or the model made a call.
  by: z.enum(["agent", "person"]).optional().describe("Only the view sends this"),
});

export const placeSchema = z.object({ page: z.int(), box: boxSchema.optional() });

export const editOutput = summarySchema.extend({
  changes: z.array(z.string()),
  focus: placeSchema.optional(),
});

export const readMarksInput = strictObject({ ...contentOfDocument, pages: z.array(pageArgument).min(1).max(10) });

export const readMarksOutput = z.object({
  revision: z.int(),
  fields: z.array(formFieldSchema),
  annotations: z.array(annotationSchema),
  omitted: z.int().optional().describe("How many of the longest did not fit"),
});
