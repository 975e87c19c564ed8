// The kinds of field that templates' data is made of. Each carries what a form needs to show it.
import { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { strictObject } from "../../shared/strict-object.ts";
import { quote } from "../../shared/wording.ts";
import { exact } from "./exact.ts";

type Field<Value> = z.ZodType<Value>;

const MAX_DIGITS = 15;
const DECIMAL = new RegExp(`^[+-]?(?=\\.?\\d)\\d{0,${MAX_DIGITS}}(\\.\\d{1,${MAX_DIGITS}})?$`);

export function refuse(path: string, message: string): never {
  throw new GalleyError("invalid_input", `data.${path}: ${message}.`);
}

function expecting(what: string): { error: (issue: { input?: unknown }) => string } {
  return { error: ({ input }) => (input === undefined ? `Missing. Give ${what}` : `Give ${what}`) };
}

function withoutBlanks(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const isBlank = (item: unknown): boolean => item === null || (typeof item === "string" && item.trim() === "");
  return Object.fromEntries(Object.entries(value).filter(([, item]) => !isBlank(item)));
}

/** Refuses unknown names. Null and empty text, which forms and spreadsheets leave behind, count as absent. */
export function group<Shape extends z.ZodRawShape>(title: string, shape: Shape): Field<z.infer<z.ZodObject<Shape>>> {
  return z.preprocess(withoutBlanks, strictObject(shape)).meta({ title });
}

export function list<Item>(title: string, item: Field<Item>, min = 0, max: number = LIMITS.listItems): Field<Item[]> {
  const items = z.array(item, expecting("a list")).min(min, `Give at least ${min}`);
  // The length comes first, so that an endless list is refused without being read.
  const refuseLong = (value: unknown, context: z.core.$RefinementCtx): unknown => {
    if (Array.isArray(value) && value.length > max) context.addIssue(`Give at most ${max}`);
    return value;
  };
  return z.preprocess(refuseLong, items).meta({ title });
}

/** A number is taken as its text, since postal codes and references often arrive as one. */
export function text(title: string, maxLength = 1000): Field<string> {
  const string = z.string(expecting("text")).trim().max(maxLength, `Give at most ${maxLength} characters`);
  return z.preprocess((value) => (typeof value === "number" ? `${value}` : value), string).meta({ title });
}

export function multiline(title: string, maxLength = 200_000): Field<string> {
  return text(title, maxLength).meta({ format: "multiline" });
}

export function flag(title: string): Field<boolean> {
  return z.boolean(expecting("true or false")).meta({ title });
}

export function date(title: string): Field<string> {
  return z.iso.date(expecting('a real date as YYYY-MM-DD, such as "2027-01-31"')).meta({ title, format: "date" });
}

/** A long tail on a JSON number, as in 0.30000000000000004, is binary noise rather than digits that someone meant. */
function numberToText(value: number): string {
  const number = exact(value);
  return (number.decimalPlaces() > 10 ? number.toSignificantDigits(15).toDecimalPlaces(MAX_DIGITS) : number).toFixed();
}

/** An exact number, kept as text so that "4.5000" keeps its digits. */
export function decimal(title: string, range: { min?: number; max?: number; hint?: string } = {}): Field<string> {
  const { min = -Infinity, max = Infinity, hint } = range;
  const bounds = max === Infinity ? `Give ${min} or more` : `Give a number from ${min} to ${max}`;
  const string = z
    .string(expecting("a number"))
    .trim()
    .refine((value) => DECIMAL.test(value), {
      abort: true,
      error: ({ input }) =>
        `${quote(`${input}`, 40)} is not a plain number. Write it like 1234.56: a point for decimals, no separators or symbols, at most ${MAX_DIGITS} digits on each side`,
    })
    .refine((value) => exact(value).gte(min) && exact(value).lte(max), hint ? `${bounds}. ${hint}` : bounds);
  return z
    .preprocess((value) => (typeof value === "number" ? numberToText(value) : value), string)
    .meta({ title, format: "decimal" });
}

export function percent(title: string): Field<string> {
  return decimal(title, { min: 0, max: 100 });
}

/** A sum that Galley works out, which a caller may state to have it checked. */
export function checkedSum(title: string): z.ZodOptional<Field<string>> {
  return decimal(title)
    .meta({ description: "Worked out for you. If given, it must agree", writeOnly: true })
    .optional();
}
