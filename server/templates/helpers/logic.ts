import { decimalOf, isTruthy, lookUp, Missing, settled, textOf } from "../engine/values.ts";
import { type Helper, textIn } from "./helper.ts";

/** Numbers compare by value and the rest as text, which suits ISO dates. NaN where there is no order. */
function compare(a: unknown, b: unknown): number {
  if (a instanceof Missing || b instanceof Missing)
    return a instanceof Missing && b instanceof Missing ? 0 : Number.NaN;
  const [first, second] = [decimalOf(a), decimalOf(b)];
  if (first && second) return settled(first).comparedTo(settled(second));
  const [left, right] = [textOf(a), textOf(b)];
  if (left === undefined || right === undefined) return a === b ? 0 : Number.NaN;
  if (left === right) return 0;
  if (first || second) return Number.NaN;
  return left < right ? -1 : 1;
}

/** "007" is a code, and not the same as "7". */
function equal(a: unknown, b: unknown): boolean {
  const isCode = (value: unknown): boolean => typeof value === "string" && /^0\d/.test(value);
  return typeof a === typeof b && (isCode(a) || isCode(b)) ? a === b : compare(a, b) === 0;
}

function comparing(about: string, holds: (a: unknown, b: unknown) => boolean): Helper {
  return { usage: "a b", about, tests: true, run: ([a, b]) => holds(a, b) };
}

export const LOGIC_HELPERS: Record<string, Helper> = {
  eq: comparing('Equal. Numbers compare by value, so 5 equals "5.00".', equal),
  neq: comparing("Not equal.", (a, b) => !equal(a, b)),
  gt: comparing("Greater, or a later date.", (a, b) => compare(a, b) > 0),
  gte: comparing("Greater or equal.", (a, b) => compare(a, b) >= 0),
  lt: comparing("Less, or an earlier date.", (a, b) => compare(a, b) < 0),
  lte: comparing("Less or equal.", (a, b) => compare(a, b) <= 0),
  and: { usage: "a b…", about: "All are true.", tests: true, run: (values) => values.every(isTruthy) },
  or: { usage: "a b…", about: "At least one is true.", tests: true, run: (values) => values.some(isTruthy) },
  not: { usage: "value", about: "The opposite.", tests: true, run: ([value]) => !isTruthy(value) },
  default: {
    usage: "value fallback…",
    about: "The first that is not missing, null or empty text.",
    tests: true,
    run: (values) => values.find((value) => !(value instanceof Missing) && value !== "") ?? values.at(-1),
  },
  lookup: {
    usage: "object key",
    about: "A field or item whose name or index is itself data.",
    run: ([holder, key]) => lookUp(holder, [textIn(key, 1)]),
  },
};
