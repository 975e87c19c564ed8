import { z } from "zod";

export const dataSchema = z.record(z.string(), z.unknown());

/** What fills a template: a JSON object. */
export type Data = z.infer<typeof dataSchema>;

/**
 * New values by path, applied in order: `{ "lines.0.quantity": 3 }`. The index after an array's last adds an item.
 * Null removes a field or an item.
 */
export type DataChanges = Data;

/** The part of JSON Schema that describes a template's data. Forms are made from it, and columns are typed by it. */
export interface DataSchema {
  type?: "object" | "array" | "string" | "number" | "integer" | "boolean" | ("string" | "number")[];
  title?: string;
  description?: string;
  /** "decimal" is an exact number, as a JSON number or a string. "image" is a file's id or a URL. */
  format?: "decimal" | "date" | "email" | "multiline" | "color" | "image";
  enum?: string[];
  default?: unknown;
  /** A sum that Galley works out. If it is given, it is checked and then dropped. */
  writeOnly?: boolean;
  properties?: Record<string, DataSchema>;
  required?: string[];
  items?: DataSchema;
}

/** Decimal strings, with the currency's digits. */
export const totalsSchema = z.looseObject({
  currency: z.string(),
  net: z.string(),
  tax: z.string(),
  gross: z.string(),
  due: z.string(),
  breakdown: z.array(z.looseObject({ rate: z.string(), category: z.string(), base: z.string(), tax: z.string() })),
});

export type Totals = z.infer<typeof totalsSchema>;
