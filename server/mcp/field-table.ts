import type { z } from "zod";
import { fieldsOf, fullSchema, type JsonSchema, shortSchema } from "./listed-schema.ts";

export function markdownTable(head: string[], rows: string[][]): string {
  // A cell's own tags and bars are text, except between backticks, where tags are already.
  const cell = (text: string): string =>
    text.replaceAll("|", "\\|").replace(/`[^`]*`|</g, (found) => (found === "<" ? "&lt;" : found));
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`).join("\n");
}

function typeText(schema: JsonSchema): string {
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(", ");
  if (schema.anyOf) return schema.anyOf.map(typeText).join(" or ");
  const fields = fieldsOf(schema).map(([name]) => `\`${name}\``);
  const typeName = (type: string): string => {
    if (type === "array" && schema.items) return `list of ${typeText(schema.items as JsonSchema)}`;
    return type === "object" && fields.length > 0 ? `{${fields.join(", ")}}` : type;
  };
  return [schema.type ?? "any"].flat().map(typeName).join(" or ");
}

function meaningOf({ description, default: fallback, minimum, maximum }: JsonSchema): string {
  const range =
    maximum !== undefined && (minimum === undefined ? `At most ${maximum}` : `From ${minimum} to ${maximum}`);
  return [description, range, fallback !== undefined && `Default: ${JSON.stringify(fallback)}`]
    .filter(Boolean)
    .join(". ");
}

/** An object's fields as a Markdown table. */
export function fieldTable(object: z.ZodType): string {
  const schema = shortSchema(fullSchema(object, "input"));
  const rows = fieldsOf(schema).map(([name, field]) => [
    `\`${name}\`${schema.required?.includes(name) ? " (required)" : ""}`,
    typeText(field),
    meaningOf(field),
  ]);
  return markdownTable(["Field", "Type", "Meaning"], rows);
}
