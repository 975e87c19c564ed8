// The one calculation behind the result and the page. It follows EN 16931, whose rules the comments name.
import type { Decimal } from "decimal.js";
import type { Totals } from "../../shared/data.ts";
import { checkSum, currencyDigits, statedAmount } from "./currency.ts";
import { exact, fixed, percentOf, scaleTogether, sum, ZERO } from "./exact.ts";
import { refuse } from "./fields.ts";
import { type Sale, type SaleLine, TAX_CATEGORIES } from "./sale.ts";
import { checkRatesAreStated, groupByTax, statesTax, type Tax, taxOf } from "./tax.ts";

const MAX_RATES = 50;

interface Item {
  tax: Tax;
  /** As the page shows it: with tax if the prices include it, and negative if it lowers the total. */
  amount: Decimal;
  /** Without tax. */
  net: Decimal;
}

export interface Line extends Item {
  source: SaleLine;
}

/** A discount, allowance or charge on the whole document, or its share at one rate. */
export interface Adjustment extends Item {
  kind: "discount" | "allowance" | "charge";
  reason?: string | undefined;
}

export interface TaxSubtotal extends Tax {
  base: Decimal;
  amount: Decimal;
  /** Only the second tax has one. */
  name?: string;
}

export interface Calculation {
  currency: string;
  lines: Line[];
  adjustments: Adjustment[];
  breakdown: TaxSubtotal[];
  net: Decimal;
  tax: Decimal;
  gross: Decimal;
  prepaid: Decimal;
  rounding: Decimal;
  due: Decimal;
}

function linesOf(sale: Sale, digits: number): Line[] {
  checkRatesAreStated(sale);
  return sale.lines.map((source, index) => {
    const full = exact(source.quantity ?? 1).times(source.unit_price);
    const amount = percentOf(full, exact(100).minus(source.discount_percent ?? 0), digits);
    checkSum(source.amount, amount, sale.currency, `lines.${index}.amount`);
    return { source, tax: taxOf(source, sale, `lines.${index}`), amount, net: amount };
  });
}

/** Each belongs to one rate (BR-S-08), so one that names none is shared out by the lines' amounts. */
function adjustmentsOf(sale: Sale, lines: Line[], digits: number): Adjustment[] {
  const groups = groupByTax(lines);
  if (groups.length > MAX_RATES) refuse("lines", `Use at most ${MAX_RATES} different tax rates`);
  const weights = groups.map(({ items }) => sum(items.map(({ amount }) => amount)));
  const byRate = (kind: Adjustment["kind"], shares: Decimal[], reason?: string): Adjustment[] =>
    groups.flatMap(({ tax }, index) => {
      const amount = shares[index] ?? ZERO;
      return amount.isZero() ? [] : [{ kind, reason, tax, amount, net: amount }];
    });

  const stated = (kind: "allowance" | "charge"): Adjustment[] =>
    (sale[`${kind}s`] ?? []).flatMap((item, index) => {
      const path = `${kind}s.${index}`;
      const amount = statedAmount(item.amount, sale.currency, `${path}.amount`).times(kind === "charge" ? 1 : -1);
      if (statesTax(item)) return [{ kind, reason: item.reason, tax: taxOf(item, sale, path), amount, net: amount }];
      if (groups.length === 1) return byRate(kind, [amount], item.reason);
      if (weights.some((weight) => weight.lt(0)) || sum(weights).isZero()) {
        refuse(`${path}.tax_rate`, "Missing, and these lines give no way to share it between their rates");
      }
      return byRate(kind, scaleTogether(weights, amount, sum(weights), digits), item.reason);
    });

  const discounts = weights.map((weight) => percentOf(weight, sale.discount_percent ?? 0, digits).negated());
  return [...byRate("discount", discounts), ...stated("allowance"), ...stated("charge")];
}

/** Sets the nets of each rate together, so that they add up to the base nearest to what the prices hold. */
function takeOutTax(sale: Sale, items: Item[], digits: number): void {
  for (const { tax, items: taxed } of groupByTax(items)) {
    if (tax.category !== "standard") continue;
    const withTax = tax.rate.plus(sale.second_tax?.rate ?? 0).plus(100);
    const nets = scaleTogether(
      taxed.map(({ amount }) => amount),
      exact(100),
      withTax,
      digits,
    );
    for (const [index, item] of taxed.entries()) item.net = nets[index] ?? ZERO;
  }
}

/** Tax is rounded once for each rate, never for each line (BR-CO-17). */
function breakdownOf({ second_tax }: Sale, items: Item[], digits: number): TaxSubtotal[] {
  const subtotal = (tax: Tax, bases: Decimal[]): TaxSubtotal => {
    const base = sum(bases);
    return { ...tax, base, amount: percentOf(base, tax.rate, digits) };
  };
  const first = groupByTax(items).map((group) =>
    subtotal(
      group.tax,
      group.items.map(({ net }) => net),
    ),
  );
  if (!second_tax) return first;
  const bases = first.filter(({ category }) => category === "standard").map(({ base }) => base);
  if (bases.length === 0) refuse("second_tax", "No line has a first tax. Give this one as tax_rate and tax_name");
  return [
    ...first,
    { ...subtotal({ category: "standard", rate: exact(second_tax.rate) }, bases), name: second_tax.name },
  ];
}

export function calculate(sale: Sale): Calculation {
  const { currency } = sale;
  const digits = currencyDigits(currency);
  const lines = linesOf(sale, digits);
  const adjustments = adjustmentsOf(sale, lines, digits);
  const items = [...lines, ...adjustments];
  if (sale.prices_include_tax) takeOutTax(sale, items, digits);

  const breakdown = breakdownOf(sale, items, digits);
  const net = sum(items.map((item) => item.net));
  const tax = sum(breakdown.map(({ amount }) => amount));
  const gross = net.plus(tax);

  // Some prices with tax are no base plus its tax. The customer still pays them; the gap is rounding (BR-CO-16).
  const price = sale.prices_include_tax ? sum(items.map(({ amount }) => amount)) : gross;
  const prepaid = statedAmount(sale.prepaid, currency, "prepaid");
  const step = statedAmount(sale.cash_rounding, currency, "cash_rounding");
  const due = step.isZero() ? price.minus(prepaid) : price.minus(prepaid).toNearest(step);
  const rounding = due.minus(gross).plus(prepaid);
  return { currency, lines, adjustments, breakdown, net, tax, gross, prepaid, rounding, due };
}

/** The totals as text. Refuses any that the caller stated otherwise. */
export function totalsOf(calculation: Calculation, stated: Sale["totals"]): Totals {
  const { currency, prepaid, rounding } = calculation;
  const money = (amount: Decimal): string => fixed(amount, currencyDigits(currency));
  const checked = (name: "net" | "tax" | "gross" | "due"): string => {
    checkSum(stated?.[name], calculation[name], currency, `totals.${name}`);
    return money(calculation[name]);
  };
  return {
    currency,
    net: checked("net"),
    tax: checked("tax"),
    gross: checked("gross"),
    ...(!prepaid.isZero() && { prepaid: money(prepaid) }),
    ...(!rounding.isZero() && { rounding: money(rounding) }),
    due: checked("due"),
    breakdown: calculation.breakdown.map(({ name, rate, category, base, amount }) => ({
      ...(name && { name }),
      rate: rate.toFixed(),
      category: TAX_CATEGORIES[category],
      base: money(base),
      tax: money(amount),
    })),
  };
}
