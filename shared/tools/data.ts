// The tools for documents that are made from data.
import { z } from "zod";
import { type DataSchema, dataSchema } from "../data.ts";
import { strictObject } from "../strict-object.ts";
import { documentIdArgument, revisionArgument, revisionOfDocument } from "./arguments.ts";

export const readDataInput = strictObject(revisionOfDocument);

export const readDataOutput = z.object({
  revision: z.int(),
  data: dataSchema,
  schema: z.looseObject({}) as z.ZodType<DataSchema>,
});

export const saveFormatInput = strictObject(revisionOfDocument);
export const saveFormatOutput = z.object({ template_id: z.string(), template_name: z.string() });

export const finalizeInput = strictObject({
  document_id: documentIdArgument,
  base_revision: revisionArgument.describe("The revision that was reviewed; it must be the latest"),
  // A host does not say whether the view or the model made a call.
  by: z.enum(["agent", "person"]).optional().describe("Only the view sends this"),
});
