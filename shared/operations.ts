// What the person and the agent can do to a PDF. Places are in points from the top left of the page as it is shown.
import { z } from "zod";
import { type Box, boxSchema } from "./findings.ts";
import { LIMITS } from "./limits.ts";
import { strictObject } from "./strict-object.ts";
import { pageArgument, pagesArgument, revisionArgument } from "./tools/arguments.ts";

export interface Place {
  page: number;
  box?: Box | undefined;
}

const text = z.string().max(10_000);
const color = z.string().max(40).optional();
const lineWidth = z.number().min(0.1).max(50).optional();
const annotationId = z.string().max(200);
const file = z.string().min(1).describe("A path, a public URL, a data: URL, or a file's or document's id");
const strokes = z
  .array(
    z
      .array(z.number())
      .min(2)
      .max(2 * LIMITS.inkPoints),
  )
  .min(1)
  .max(500)
  .describe("Each is x, y, x, y, …");

const byQuote = {
  quote: z.string().trim().min(1).max(5000).optional().describe("Places it by the document's text, in place of a box"),
  occurrence: z.int().min(1).optional().describe("If the quote occurs more than once"),
  page: pageArgument.optional(),
};

const placed = { ...byQuote, box: boxSchema.optional().describe("Points from the top left, as read_pdf gives them") };

function operation<const Type extends string, Shape extends z.ZodRawShape>(
  types: Type[],
  shape: Shape,
): z.ZodObject<{ type: z.ZodEnum<{ [Name in Type]: Name }> } & Shape, z.core.$strict> {
  return strictObject({ type: z.enum(types) as z.ZodEnum<{ [Name in Type]: Name }>, ...shape });
}

const markup = operation(["highlight", "underline", "strikeout"], {
  ...placed,
  all: z.boolean().optional().describe("Every occurrence"),
  boxes: z.array(boxSchema).min(1).max(500).optional(),
  color,
  text: text.optional(),
});

const ANNOTATING = [
  markup,
  operation(["note"], { ...placed, text: text.min(1), color }),
  operation(["free_text"], { ...placed, text: text.min(1), color, font_size: z.number().min(4).max(200).optional() }),
  operation(["rectangle", "ellipse"], { ...placed, color, fill: color, line_width: lineWidth }),
  operation(["line", "arrow", "ink"], { page: pageArgument, strokes, color, line_width: lineWidth }),
  operation(["stamp"], { ...placed, text: z.string().trim().min(1).max(100), color }),
  operation(["image"], { ...placed, file }),
  // Its strokes may have any size and origin: they are fitted into its place.
  operation(["signature"], { ...placed, file: file.optional(), strokes: strokes.optional(), color }),
  operation(["update_annotation"], { id: annotationId, box: boxSchema.optional(), text: text.optional(), color }),
  operation(["remove_annotation"], { id: annotationId }),
] as const;

export const fieldValueSchema = z.union([text, z.number(), z.boolean(), z.array(text), z.null()]);

const FILLING = [
  operation(["fill"], { values: z.record(z.string(), fieldValueSchema).describe("By the fields' names") }),
  operation(["flatten"], { annotations: z.boolean().optional().describe("Flatten them too, not only the form") }),
] as const;

const metadataText = z.string().max(2000).optional();

const ARRANGING = [
  operation(["rotate_pages"], {
    pages: pagesArgument.optional(),
    degrees: z.int().multipleOf(90).describe("Clockwise"),
  }),
  operation(["reorder_pages", "delete_pages", "extract_pages"], { pages: pagesArgument }),
  operation(["append"], { file, pages: pagesArgument.optional(), password: z.string().max(1000).optional() }),
  operation(["watermark"], { text: z.string().trim().min(1).max(60), pages: pagesArgument.optional(), color }),
  operation(["metadata"], { title: metadataText, author: metadataText, subject: metadataText, keywords: metadataText }),
  operation(["encrypt"], { password: z.string().min(1).max(127) }),
  operation(["decrypt"], {}),
] as const;

/** These stand alone in a call. */
const REVERTING = [
  operation(["undo"], { revision: revisionArgument.optional() }),
  operation(["restore"], { revision: revisionArgument }),
] as const;

const ALL = [...ANNOTATING, ...FILLING, ...ARRANGING, ...REVERTING] as const;

export const operationSchema = z.discriminatedUnion("type", ALL, {
  error: `Unknown operation. Use one of: ${ALL.flatMap(({ shape }) => shape.type.options).join(", ")}`,
});

export type Operation = z.infer<typeof operationSchema>;
export type AnnotatingOperation = z.infer<(typeof ANNOTATING)[number]>;
export type FillingOperation = z.infer<(typeof FILLING)[number]>;
export type ArrangingOperation = z.infer<(typeof ARRANGING)[number]>;
export type FieldValue = z.infer<typeof fieldValueSchema>;

/** The member of the union that this type belongs to. */
export type OperationOf<Type extends Operation["type"], Member = Operation> = Member extends { type: infer Types }
  ? Type extends Types
    ? Member
    : never
  : never;
