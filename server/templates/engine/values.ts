// What travels between a template's expressions, beside plain data.
import { Decimal } from "decimal.js";
import { exact } from "../../invoice/exact.ts";

/** A place in the data: the last object that was reached, and the keys from there on. */
export interface Place {
  holder: unknown;
  keys: string[];
}

/** Stands for a value that is missing or null. It may be tested, and is a fault only once it is printed. */
export class Missing {
  /** Private, because Handlebars copies a context's own fields into a block's. */
  readonly #places: Place[];

  constructor(places: Place[]) {
    this.#places = places;
  }

  get places(): Place[] {
    return this.#places;
  }
}

/** Thrown by a helper. The engine adds the helper's name and line, and the path of the value at fault. */
export class HelperFault extends Error {
  /** The index of the argument at fault, or its place. */
  readonly culprit: number | Place | undefined;

  constructor(message: string, culprit?: number | Place) {
    super(message);
    this.culprit = culprit;
  }
}

/** Text that is ready to print, and that is escaped once it is known where it lands. */
export class Printable {
  readonly text: string;
  /** "figure" is a formatted number or date. "css" and "json" are literals that are safe in their own language. */
  readonly form: "text" | "lines" | "figure" | "css" | "json";

  constructor(text: string, form: Printable["form"]) {
    this.text = text;
    this.form = form;
  }

  toJSON(): string {
    return this.text;
  }
}

const DECIMAL = /^[+-]?(\d{1,40}(\.\d{1,40})?|\.\d{1,40})$/;

export function decimalOf(value: unknown): Decimal | undefined {
  if (value instanceof Decimal) return value;
  if (typeof value === "number") return Number.isFinite(value) ? exact(value) : undefined;
  return typeof value === "string" && DECIMAL.test(value.trim()) ? exact(value.trim()) : undefined;
}

/** Rounds off what a division left, so that a third times three is one. */
export function settled(value: Decimal): Decimal {
  return value.toDecimalPlaces(20);
}

export function isContainer(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  return !(value instanceof Missing || value instanceof Printable || value instanceof Decimal);
}

/** Undefined for what has no text of its own: an object, or a list that holds one. */
export function textOf(value: unknown): string | undefined {
  if (value instanceof Printable) return value.text;
  if (value instanceof Decimal) return settled(value).toFixed();
  if (Array.isArray(value)) return value.some(isContainer) ? undefined : value.join(", ");
  return isContainer(value) || typeof value === "function" ? undefined : String(value);
}

/** As in Handlebars, but numbers may be decimal strings here, so "0.00" is as false as 0. */
export function isTruthy(value: unknown): boolean {
  if (value instanceof Missing) return false;
  if (value instanceof Printable) return value.text !== "";
  if (value instanceof Decimal) return !settled(value).isZero();
  if (typeof value === "string") return !/^(-?0(\.0+)?)?$/.test(value);
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

/** Follows own fields only, so no template reaches a prototype. */
export function lookUp(start: unknown, keys: string[]): unknown {
  let value = start;
  let place: Place = { holder: undefined, keys };
  for (let index = 0; ; index++) {
    if (value instanceof Missing) {
      return new Missing(value.places.map((known) => ({ ...known, keys: [...known.keys, ...keys.slice(index)] })));
    }
    if (value === undefined || value === null) return new Missing([place]);
    const key = keys[index];
    if (key === undefined) return value;
    if (isContainer(value)) place = { holder: value, keys: index === 0 ? keys : keys.slice(index) };
    const isOwn = (isContainer(value) || typeof value === "string") && Object.hasOwn(Object(value), key);
    value = isOwn ? (value as Record<string, unknown>)[key] : undefined;
  }
}

/** One Missing for all of these values that are. */
export function missingAmong(values: unknown[]): Missing | undefined {
  const missing = values.filter((value) => value instanceof Missing);
  return missing.length > 1 ? new Missing(missing.flatMap(({ places }) => places)) : missing[0];
}
