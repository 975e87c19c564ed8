import { z } from "zod";
import { dataSchema } from "../data.ts";
import { strictObject } from "../strict-object.ts";

const numberPattern = z
  .string()
  .max(60)
  .regex(
    /^(?:[^{}]|\{year\})*\{0{1,9}\}(?:[^{}]|\{year\})*$/,
    'Give a pattern with one counter, such as "INV-{year}-{0000}"',
  );

export const updateSettingsInput = strictObject({
  seller: dataSchema.nullish().describe("As in the invoice template's data"),
  payment: dataSchema.nullish().describe("Likewise"),
  logo: z.string().max(2000).nullish().describe("A file id, a path or a URL"),
  accent_color: z.string().max(40).nullish(),
  locale: z.string().max(40).nullish(),
  currency: z.string().max(3).nullish(),
  time_zone: z.string().max(60).nullish().describe('Decides "today"'),
  numbering: strictObject({
    kind: z.string().max(40).default("invoice").describe("A built-in template's id, or other"),
    pattern: numberPattern.optional().describe('Such as "INV-{year}-{0000}"'),
    next: z.int().min(1).optional(),
  }).optional(),
});

export const settingsOutput = z.object({ settings: dataSchema });
