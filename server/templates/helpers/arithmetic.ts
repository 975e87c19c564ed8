import type { Decimal } from "decimal.js";
import { ZERO } from "../../invoice/exact.ts";
import { decimalOf, HelperFault, lookUp, Missing, settled } from "../engine/values.ts";
import { digitsIn, type Helper, numberIn, type Setting, shown, textIn } from "./helper.ts";

function folding(about: string, step: (result: Decimal, next: Decimal) => Decimal): Helper {
  return {
    usage: "a b…",
    about,
    takes: "decimal",
    run: (values) => {
      const result = values.map((value, index) => numberIn(value, index)).reduce(step);
      if (result.e > 400) throw new HelperFault("the result is too large to be a figure");
      return result;
    },
  };
}

/** The sums of the first item, the first two and so on. From an item that lacks the field on, they are missing. */
function runningSums(list: unknown, field: unknown, { sums }: Setting): (Decimal | Missing)[] {
  if (!Array.isArray(list)) throw new HelperFault(`${shown(list)} is not a list`, 0);
  const name = field === undefined ? "" : textIn(field, 1);
  const known = sums.get(list)?.get(name);
  if (known) return known;

  const gaps = new Missing([]);
  let total: Decimal = ZERO;
  const totals = list.map((_item, index) => {
    const keys = [String(index), ...(name ? name.split(".") : [])];
    const value = lookUp(list, keys);
    if (value instanceof Missing) gaps.places.push(...value.places);
    else total = total.plus(numberIn(value, { holder: list, keys }));
    return gaps.places.length > 0 ? gaps : total;
  });
  sums.set(list, (sums.get(list) ?? new Map()).set(name, totals));
  return totals;
}

export const ARITHMETIC_HELPERS: Record<string, Helper> = {
  add: folding("The exact sum.", (result, next) => result.plus(next)),
  subtract: folding("The first less the others.", (result, next) => result.minus(next)),
  multiply: folding("The exact product.", (result, next) => result.times(next)),
  divide: folding("The first divided by the others.", (result, next) => {
    if (next.isZero()) throw new HelperFault("the divisor is zero. Test it with #if first", 1);
    return result.div(next);
  }),
  round: {
    usage: "value [digits]",
    about: "Rounds halves away from zero, to whole numbers by default.",
    takes: "decimal",
    run: ([value, digits]) => settled(numberIn(value, 0)).toDecimalPlaces(digitsIn(digits) ?? 0),
  },
  sum: {
    usage: "list [field]",
    about: 'Adds up a list, or one field of its items: `sum lines "amount"`.',
    run: ([list, field], _options, setting) => runningSums(list, field, setting).at(-1) ?? ZERO,
  },
  runningSum: {
    usage: "list field index",
    about: 'The sum up to and including an item: `runningSum ../lines "amount" @index`.',
    run: ([list, field, index], _options, setting) => {
      const total = runningSums(list, field, setting)[decimalOf(index)?.toNumber() ?? -1];
      if (!total) throw new HelperFault(`the list has no item ${shown(index)}`);
      return total;
    },
  },
};
