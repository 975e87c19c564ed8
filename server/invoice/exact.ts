import { Decimal } from "decimal.js";

/** Wide enough that no product of permitted numbers loses a digit. Halves round away from zero. */
const Exact = Decimal.clone({ precision: 120, rounding: Decimal.ROUND_HALF_UP });

export function exact(value: Decimal.Value): Decimal {
  return new Exact(value);
}

export const ZERO = exact(0);

export function sum(values: Decimal[]): Decimal {
  return values.reduce((total, value) => total.plus(value), ZERO);
}

/** The total after each value. */
export function runningSums(values: Decimal[], start = ZERO): Decimal[] {
  let total = start;
  return values.map((value) => {
    total = total.plus(value);
    return total;
  });
}

export function percentOf(base: Decimal, percent: Decimal.Value, digits: number): Decimal {
  return base.times(percent).div(100).toDecimalPlaces(digits);
}

/** Each value × numerator ÷ denominator, rounded so that the results add up to the rounded whole. */
export function scaleTogether(values: Decimal[], numerator: Decimal, denominator: Decimal, digits: number): Decimal[] {
  const steps = runningSums(values).map((total) => total.times(numerator).div(denominator).toDecimalPlaces(digits));
  return steps.map((step, index) => step.minus(steps[index - 1] ?? ZERO));
}

/** Rounding first keeps a tiny negative from becoming "-0.00". */
export function fixed(value: Decimal, digits: number): string {
  return value.toDecimalPlaces(digits).toFixed(digits);
}
