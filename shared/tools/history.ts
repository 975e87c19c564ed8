// The view's tools for a document's past, and for what happens to it elsewhere.
import { z } from "zod";
import { boxSchema } from "../findings.ts";
import { strictObject } from "../strict-object.ts";
import { documentIdArgument, passwordArgument, revisionArgument } from "./arguments.ts";

export const historyInput = strictObject({ document_id: documentIdArgument, before: revisionArgument.optional() });

export const historyOutput = z.object({
  revisions: z.array(
    z.object({ revision: z.int(), by: z.enum(["agent", "person"]), at: z.string(), changes: z.array(z.string()) }),
  ),
});

export const compareInput = strictObject({
  document_id: documentIdArgument,
  from: revisionArgument,
  to: revisionArgument,
  password: passwordArgument,
});

export const compareOutput = z.object({
  differences: z.array(z.object({ page: z.int(), boxes: z.array(boxSchema) })),
});

export const watchInput = strictObject({ document_id: documentIdArgument, after: revisionArgument });
export const watchOutput = z.object({ revision: z.int() });
