// Which input a value gets, and the way from one to the other. Pure.
import type { DataSchema } from "../../shared/data.ts";
import { decimalText, type Reading, readDecimal } from "./decimals.ts";
import type { Place } from "./places.ts";

export type InputKind = NonNullable<DataSchema["format"]> | "text" | "number" | "boolean" | "choice";

const ISO_DATE = /^\d{4}-\d\d-\d\d$/;

export function kindOf({ type, format, enum: options }: DataSchema, value?: unknown): InputKind {
  if (options) return "choice";
  if (type === "boolean") return "boolean";
  if (format !== "decimal" && (type === "number" || type === "integer")) return "number";
  if (typeof value !== "string") return format ?? (typeof value === "number" && type !== "string" ? "decimal" : "text");
  // An input of one line would drop the line breaks, and a date input would show nothing.
  if (value.includes("\n")) return "multiline";
  if (format === "date" && value !== "" && !ISO_DATE.test(value)) return "text";
  return format ?? "text";
}

export function isNumeric(kind: InputKind): boolean {
  return kind === "decimal" || kind === "number";
}

export function textOfValue(schema: DataSchema, value: unknown, locale: string): string {
  if (typeof value !== "string" && typeof value !== "number") return typeof value === "boolean" ? `${value}` : "";
  return isNumeric(kindOf(schema, value)) ? decimalText(value, locale) : `${value}`;
}

function readNumber(text: string, { type }: DataSchema, locale: string): Reading {
  const reading = readDecimal(text, locale);
  if ("problem" in reading) return reading;
  const value = Number(reading.value);
  if (type === "integer" && !Number.isInteger(value)) return { problem: "Type a whole number." };
  const isExact = decimalText(value, "en") === reading.value.replace(/\.0*$|(\.\d*[1-9])0+$/, "$1");
  return isExact ? { value } : { problem: "This has more digits than the field can hold." };
}

/** A value of null removes the field. `stored` is what it holds now. */
export function readText(text: string, { schema, isRequired }: Place, stored: unknown, locale: string): Reading {
  const kind = kindOf(schema, stored);
  const trimmed = text.trim();
  if (trimmed === "") {
    if (!isRequired || stored === undefined) return { value: null };
    return kind === "text" || kind === "multiline" ? { value: "" } : { problem: "This cannot be left empty." };
  }
  if (kind === "boolean") return { value: text === "true" };
  if (kind === "decimal") return readDecimal(text, locale);
  if (kind === "number") return readNumber(text, schema, locale);
  if (kind === "date" && !ISO_DATE.test(text)) return { problem: "Give a day, a month and a year of four digits." };
  if (!schema.enum) return { value: kind === "multiline" ? text : trimmed };
  const value =
    schema.enum.find((option) => `${option}` === text) ??
    schema.enum.find((option) => `${option}`.toLowerCase() === trimmed.toLowerCase());
  return value === undefined ? { problem: `Type one of ${schema.enum.join(", ")}.` } : { value };
}
