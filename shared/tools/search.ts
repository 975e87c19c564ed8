// The view's search. The server looks, so that the view need not load every page.
import { z } from "zod";
import { boxSchema } from "../findings.ts";
import { strictObject } from "../strict-object.ts";
import { contentOfDocument, pageArgument } from "./arguments.ts";

export const searchInput = strictObject({
  ...contentOfDocument,
  search: z.string().trim().min(1).max(200),
  from_page: pageArgument.default(1),
});

export const searchOutput = z.object({
  revision: z.int(),
  /** In reading order, with a box for each line that a match touches. */
  matches: z.array(z.object({ page: z.int(), boxes: z.array(boxSchema) })),
  /** Set if the search stopped short of the end, to keep the result small and quick. */
  next_page: z.int().optional(),
});
