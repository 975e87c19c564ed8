import { z } from "zod";
import { toMm } from "./lengths.ts";
import { LIMITS } from "./limits.ts";
import { mapSides, PRESETS } from "./paper.ts";
import { strictObject } from "./strict-object.ts";

function lengthBetween(minMm: number, maxMm: number): z.ZodString {
  const unitHint = 'Give a CSS length with its unit, such as "20mm" or "0.75in"';
  return z
    .string({ error: unitHint })
    .trim()
    .refine((text) => text.length <= 30 && !Number.isNaN(toMm(text)), { error: unitHint, abort: true })
    .refine((text) => toMm(text) >= minMm && toMm(text) <= maxMm, `Give a length from ${minMm}mm to ${maxMm}mm`);
}

const spacing = lengthBetween(0, LIMITS.maxPaperMm);
const paperSide = lengthBetween(LIMITS.minPaperMm, LIMITS.maxPaperMm);
const cssValue = z.string().trim().min(1).max(200);

export const presetSchema = z.enum(PRESETS, { error: `Unknown preset. Use one of: ${PRESETS.join(", ")}` });

/** The fields that restyle the document rather than size its pages. */
const styleFields = {
  background_color: cssValue.describe("Fills the whole sheet"),
  color: cssValue,
  font_family: cssValue,
  font_size: cssValue,
  line_height: z.union([cssValue, z.number().positive()]),
  google_fonts_url: z
    .url({ protocol: /^https?$/ })
    .max(2000)
    .describe("Any stylesheet to import"),
  text_align: z.enum(["left", "center", "right", "justify"]),
  horizontal_align: z.enum(["left", "center", "right"]),
  vertical_align: z.enum(["top", "center", "bottom"]),
  component_gap: spacing.describe("Space between the body and the header or footer"),
  footer_position: z.enum(["page-bottom", "after-content"]).describe("Where the last page's footer goes"),
};

type Clearable<Shape extends Record<string, z.ZodType>> = {
  [Field in keyof Shape]: z.ZodOptional<z.ZodNullable<Shape[Field]>>;
};

/** Omitting a field keeps it; null hands it back to the document's own CSS. */
function clearable<Shape extends Record<string, z.ZodType>>(shape: Shape): Clearable<Shape> {
  const entries = Object.entries(shape).map(([field, schema]) => [field, schema.nullish()]);
  return Object.fromEntries(entries) as Clearable<Shape>;
}

export const formatChangeSchema = strictObject(
  clearable({
    preset: presetSchema,
    width: paperSide.describe("With height, a custom paper size"),
    height: paperSide,
    margins: strictObject(clearable(mapSides(() => spacing))).describe('CSS lengths, such as "20mm"'),
    scale: z.number().min(LIMITS.minScale).max(LIMITS.maxScale),
    fit_pages: z
      .int()
      .min(1)
      .max(LIMITS.pages)
      .describe("Tighten the margins and scale that are not set, until the document fits this many pages"),
    ...styleFields,
  }),
);

/** What a call or a control asks for. */
export type FormatChange = z.infer<typeof formatChangeSchema>;

const styleSchema = z.object(styleFields).partial();
export type Style = z.infer<typeof styleSchema>;
export const STYLE_FIELDS = styleSchema.keyof().options;

export const appliedFormatSchema = z.looseObject({
  preset: presetSchema,
  width: z.string(),
  height: z.string(),
  margins: z.object(mapSides(() => z.string())),
  scale: z.number(),
  fit_pages: z.int().optional(),
});

/** What was printed, whoever chose it. Style fields appear when they are set. */
export type AppliedFormat = z.infer<typeof appliedFormatSchema>;
