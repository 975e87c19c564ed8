// Checks the rules in whole minor units with BigInt, which shares no code with the calculation.
import fc from "fast-check";
import { expect, test } from "vitest";
import { calculate, totalsOf } from "../../server/invoice/calculate.ts";

const DIGITS = { EUR: 2, JPY: 0, KWD: 3 };

function scaled(text: string, digits: number) {
  const [whole, fraction = ""] = text.split(".");
  expect(fraction.length).toBeLessThanOrEqual(digits);
  return BigInt(whole + fraction.padEnd(digits, "0"));
}

const abs = (value: bigint) => (value < 0n ? -value : value);
const divide = (top: bigint, bottom: bigint) => ((2n * abs(top) + bottom) / (2n * bottom)) * (top < 0n ? -1n : 1n);
const add = (values: bigint[]) => values.reduce((a, b) => a + b, 0n);

const decimal = (min: number, max: number, digits: number) =>
  fc.integer({ min, max }).map((value) => (value / 10 ** digits).toFixed(digits));
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const rate = fc.constantFrom("0", "5.5", "7", "9.975", "19", "27");

const sales = fc.constantFrom(...Object.keys(DIGITS)).chain((currency) => {
  const amount = decimal(0, 50_000, DIGITS[currency]);
  const adjustments = fc.array(fc.record({ amount, tax_rate: rate }), { maxLength: 2 });
  const line = fc.record({
    description: fc.constant("Item"),
    quantity: decimal(-2000, 20_000, 3),
    unit_price: decimal(0, 9_000_000, 4),
    tax_rate: rate,
    discount_percent: maybe(decimal(0, 1000, 1)),
  });
  return fc.record({
    currency: fc.constant(currency),
    lines: fc.array(line, { minLength: 1, maxLength: 8 }),
    discount_percent: maybe(decimal(0, 1000, 1)),
    allowances: adjustments,
    charges: adjustments,
    prepaid: maybe(amount),
    prices_include_tax: fc.boolean(),
    cash_rounding: maybe(fc.constantFrom("1", "5")),
  });
});

const check = (rule) => fc.assert(fc.property(sales, rule), { seed: 16931, numRuns: 400 });
const totals = (sale) => totalsOf(calculate(sale), undefined);

/** What the prices come to at one rate. */
function priced(sale, rate: string) {
  const digits = DIGITS[sale.currency];
  const at = (items) => items.filter(({ tax_rate }) => tax_rate === rate);
  const stated = (items) => add(at(items).map(({ amount }) => scaled(amount, digits)));
  const lines = add(
    at(sale.lines).map(({ quantity, unit_price, discount_percent = "0" }) =>
      divide(
        scaled(quantity, 3) * scaled(unit_price, 4) * (1000n - scaled(discount_percent, 1)),
        10n ** BigInt(10 - digits),
      ),
    ),
  );
  return (
    lines -
    divide(lines * scaled(sale.discount_percent ?? "0", 1), 1000n) -
    stated(sale.allowances) +
    stated(sale.charges)
  );
}

test("EN 16931's sums hold, and the customer pays the prices shown", () => {
  check((sale) => {
    const result = totals(sale);
    const units = (text = "0") => scaled(text, DIGITS[sale.currency]);
    const taxOn = (base: bigint, rate: string) => divide(base * scaled(rate, 3), 100_000n);
    for (const { base, tax, rate } of result.breakdown) {
      expect(units(tax)).toBe(taxOn(units(base), rate));
      const miss = (candidate: bigint) => abs(candidate + taxOn(candidate, rate) - priced(sale, rate));
      if (!sale.prices_include_tax) expect(units(base)).toBe(priced(sale, rate));
      else
        for (const other of [units(base) - 1n, units(base) + 1n])
          expect(miss(units(base))).toBeLessThanOrEqual(miss(other));
    }
    expect(units(result.net)).toBe(add(result.breakdown.map(({ base }) => units(base))));
    expect(units(result.tax)).toBe(add(result.breakdown.map(({ tax }) => units(tax))));
    expect(units(result.gross)).toBe(units(result.net) + units(result.tax));
    expect(units(result.due)).toBe(units(result.gross) - units(sale.prepaid) + units(result.rounding));

    const price = sale.prices_include_tax
      ? add(result.breakdown.map(({ rate }) => priced(sale, rate)))
      : units(result.gross);
    const step = sale.cash_rounding ? units(sale.cash_rounding) : 1n;
    expect(units(result.due)).toBe(divide(price - units(sale.prepaid), step) * step);
    expect(JSON.stringify(result)).not.toMatch(/"-0(\.0+)?"/);
  });
});

test("the order of the lines changes no total", () => {
  check((sale) => {
    const { breakdown: _, ...reversed } = totals({ ...sale, lines: sale.lines.toReversed() });
    expect(totals(sale)).toMatchObject(reversed);
  });
});

test("returning everything cancels the sale", () => {
  check((sale) => {
    const bought = { ...sale, allowances: [], charges: [], prepaid: undefined };
    const returned = { ...bought, lines: sale.lines.map((line) => ({ ...line, quantity: `${-line.quantity}` })) };
    expect(calculate(bought).due.plus(calculate(returned).due).isZero()).toBe(true);
  });
});

test("a charge that is shared between rates loses nothing", () => {
  check((sale) => {
    const lines = [
      ...sale.lines.filter(({ quantity }) => quantity > 0),
      { ...sale.lines[0], quantity: "1", unit_price: "9", discount_percent: "0" },
    ];
    const { adjustments } = calculate({ currency: sale.currency, lines, charges: [{ amount: "7" }] });
    const digits = DIGITS[sale.currency];
    expect(add(adjustments.map(({ amount }) => scaled(amount.toFixed(), digits)))).toBe(scaled("7", digits));
  });
});
