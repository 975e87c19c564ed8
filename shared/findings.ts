import { z } from "zod";
import type { FormatChange } from "./format.ts";

export const FINDING_KINDS = [
  "overlap",
  "clipped",
  "shrunk",
  "blank_page",
  "stranded",
  "split_row",
  "unreadable",
  "missing_glyph",
  "missing_asset",
  "placeholder",
  "script_error",
  "unsupported_css",
] as const;

/** Worst first. */
export const SEVERITIES = ["error", "warning", "info"] as const;

export const boxSchema = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

/** Points from the page's top left corner. */
export type Box = z.infer<typeof boxSchema>;

export const findingSchema = z.object({
  kind: z.enum(FINDING_KINDS),
  severity: z.enum(SEVERITIES),
  page: z.int(),
  box: boxSchema.describe("Points from the top left; the whole page if the fault has no place"),
  message: z.string(),
  fix: z.string(),
  count: z.int().optional().describe("How many like faults this stands for"),
  pages: z.array(z.int()).optional().describe("The first pages that they are on"),
  adjustment: z
    .object({ label: z.string(), format: z.looseObject({}) as z.ZodType<FormatChange> })
    .optional()
    .describe("A change of format that fixes it"),
});

export type Finding = z.infer<typeof findingSchema>;

/** One line for the model or a terminal. */
export function findingLine(finding: Finding): string {
  const where =
    finding.pages && finding.pages.length > 1 ? `pages ${finding.pages.join(", ")}` : `page ${finding.page}`;
  const repeats = finding.count ? `, ${finding.count} times` : "";
  return `${finding.severity} ${finding.kind} (${where}${repeats}): ${finding.message} Fix: ${finding.fix}`;
}
