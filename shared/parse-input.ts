import type { z } from "zod";
import { GalleyError } from "./errors.ts";

const ISSUES_SHOWN = 3;

/** Checks a caller's arguments. The error is short and names each field. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.infer<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const lines = issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path, message }) => `${path.length > 0 ? `${path.join(".")}: ` : ""}${message}.`);
  if (issues.length > ISSUES_SHOWN) lines.push(`And ${issues.length - ISSUES_SHOWN} more.`);
  throw new GalleyError("invalid_input", lines.join(" "));
}
