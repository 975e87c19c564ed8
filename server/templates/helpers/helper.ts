import type { Decimal } from "decimal.js";
import type { Data } from "../../../shared/data.ts";
import { quote } from "../../../shared/wording.ts";
import { decimalOf, HelperFault, type Missing, type Place, textOf } from "../engine/values.ts";
import type { Clock } from "../template.ts";

/** What a helper may know beside its arguments. It lasts for one fill. */
export interface Setting {
  root: Data;
  clock: Clock;
  /** Running sums by list and field, so that a sum in each row does not add the list up again. */
  sums: Map<unknown, Map<string, (Decimal | Missing)[]>>;
}

export interface Helper {
  /** Its arguments, the optional ones in brackets. One that ends in "…" may repeat. */
  usage: string;
  /** The names that it takes as `name=value`. */
  options?: string[];
  about: string;
  /** Set if it tests its arguments. Any other helper is not run on a missing value, and passes it on. */
  tests?: true;
  /** What its first argument is, for inferred schemas. */
  takes?: "decimal" | "date" | "multiline";
  run(values: unknown[], options: Data, setting: Setting): unknown;
}

export function shown(value: unknown): string {
  const text = textOf(value);
  return text === undefined ? "an object" : quote(text, 40);
}

export function numberIn(value: unknown, culprit?: number | Place): Decimal {
  const decimal = decimalOf(value);
  if (decimal) return decimal;
  throw new HelperFault(`${shown(value)} is not a number. Give one such as 1234.5 or "1234.50"`, culprit);
}

export function textIn(value: unknown, culprit?: number): string {
  const text = textOf(value);
  if (text === undefined) throw new HelperFault("an object is not text. Name one of its fields", culprit);
  return text;
}

export function digitsIn(value: unknown): number | undefined {
  if (value === undefined) return undefined;
  const digits = decimalOf(value);
  if (digits?.isInteger() && digits.gte(0) && digits.lte(20)) return digits.toNumber();
  throw new HelperFault(`${shown(value)} is not a count of digits. Give 0 to 20`);
}
