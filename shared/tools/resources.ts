// What the view needs only for some files: PDF.js's character maps, fonts and image decoders, and a page's text.
import { z } from "zod";
import { strictObject } from "../strict-object.ts";
import { contentOfDocument, pageArgument } from "./arguments.ts";

export const viewerFileInput = strictObject({
  kind: z.enum(["cmap", "font", "decoder"]),
  name: z.string().max(100),
});

export const viewerFileOutput = z.object({ bytes: z.string().describe("Gzipped, in base64") });

export type ViewerFile = z.infer<typeof viewerFileInput>;

/** A box of `length` by `size` points, turned clockwise by `angle` degrees about its top left corner at `x`, `y`. */
const textRunSchema = z.object({
  text: z.string(),
  after: z.enum(["", " ", "\n"]),
  x: z.number(),
  y: z.number(),
  length: z.number(),
  size: z.number(),
  angle: z.number(),
});

export type TextRun = z.infer<typeof textRunSchema>;

export const pageTextInput = strictObject({
  ...contentOfDocument,
  page: pageArgument,
  offset: z.int().min(0).default(0).describe("Words to skip"),
});

export const pageTextOutput = z.object({
  words: z.array(textRunSchema),
  has_more: z.boolean(),
  lacks_font: z.boolean().describe("The server's picture of the page leaves out characters"),
});
