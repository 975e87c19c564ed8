// The calculation in the shape that EN 16931 asks for: all without tax, and each line adding up by itself.
import type { Decimal } from "decimal.js";
import type { Line, TaxSubtotal } from "../invoice/calculate.ts";
import { exact, percentOf, sum } from "../invoice/exact.ts";
import { TAX_CATEGORIES } from "../invoice/sale.ts";
import type { Locale } from "../templates/built-in/parts/locale.ts";
import { adjustmentLabel } from "../templates/built-in/parts/sale-figures.ts";
import type { Amounts, Bill, Correction, InvoiceLine, TaxGroup } from "./model.ts";
import { ONE, unitCode } from "./units.ts";

export const AMOUNT_DIGITS = 2;
/** France allows no more. */
export const PRICE_DIGITS = 6;
const CENT = "0.01";

/** Receivers multiply the price out again, so it has the fewest digits that give back the line's net amount. */
function priceWithoutTax({ source, tax, net }: Line, quantity: Decimal, isDiscounted: boolean): Decimal {
  if (isDiscounted || quantity.isZero()) {
    return exact(source.unit_price).times(100).div(tax.rate.plus(100)).toDecimalPlaces(PRICE_DIGITS);
  }
  for (let digits = AMOUNT_DIGITS; ; digits++) {
    const price = net.div(quantity).abs().toDecimalPlaces(digits);
    if (digits === PRICE_DIGITS || price.times(quantity).toDecimalPlaces(AMOUNT_DIGITS).eq(net)) return price;
  }
}

/** All that lies between quantity × price and the net amount (PEPPOL-EN16931-R120), such as half a yen. */
function correctionOf(full: Decimal, net: Decimal, percent: Decimal, locale: Locale): Correction | undefined {
  const amount = full.minus(net);
  if (amount.isZero()) return undefined;
  if (percent.isZero()) return { isCharge: amount.lt(0), amount: amount.abs(), reason: locale.labels.rounding };
  // A rate may be stated only if it gives the amount (PEPPOL-EN16931-R040).
  const isShare = percentOf(full, percent, AMOUNT_DIGITS).minus(amount).abs().lte(CENT);
  const reason = `${locale.labels.discount} ${locale.percent(percent)}`;
  return { isCharge: false, amount, reason, share: isShare ? { percent, base: full } : undefined };
}

function lineOf(line: Line, { data }: Bill, locale: Locale): InvoiceLine {
  const { tax, net, source } = line;
  const quantity = exact(source.quantity ?? 1);
  const percent = exact(source.discount_percent ?? 0);
  const holdsTax = data.prices_include_tax && tax.category === "standard";
  const price = holdsTax ? priceWithoutTax(line, quantity, percent.gt(0)) : exact(source.unit_price);
  const full = price.times(quantity).toDecimalPlaces(AMOUNT_DIGITS);
  const code = source.unit && unitCode(source.unit);
  return {
    name: source.description,
    details: source.details,
    quantity,
    unitCode: code ?? ONE,
    uncodedUnit: code ? undefined : source.unit,
    price,
    correction: correctionOf(full, net, percent, locale),
    net,
    tax,
  };
}

function taxGroupOf(subtotal: TaxSubtotal, { data }: Bill, { labels }: Locale, isOnlyUntaxed: boolean): TaxGroup {
  const { category } = subtotal;
  if (category === "standard" || category === "zero") {
    return { ...subtotal, exemptionReason: undefined, exemptionCode: undefined };
  }
  if (category === "exempt") {
    return { ...subtotal, exemptionReason: data.exemption_reason, exemptionCode: data.exemption_code?.toUpperCase() };
  }
  const wording = labels[`${category}_note`];
  return {
    ...subtotal,
    exemptionReason: isOnlyUntaxed && data.exemption_reason ? `${wording} ${data.exemption_reason}` : wording,
    exemptionCode: `VATEX-EU-${category === "intra_community" ? "IC" : TAX_CATEGORIES[category]}`,
  };
}

export function amountsOf(bill: Bill, locale: Locale): Amounts {
  const { lines, adjustments, breakdown } = bill.calculation;
  const corrections = adjustments.map((adjustment) => {
    const { kind, net, tax } = adjustment;
    const isCharge = kind === "charge";
    return {
      isCharge,
      amount: isCharge ? net : net.negated(),
      reason: adjustmentLabel(adjustment, bill.data, locale),
      tax,
    };
  });
  const total = (wantsCharges: boolean): Decimal | undefined => {
    const amounts = corrections.flatMap(({ isCharge, amount }) => (isCharge === wantsCharges ? amount : []));
    return amounts.length > 0 ? sum(amounts) : undefined;
  };
  const untaxed = breakdown.filter(({ category }) => category !== "standard" && category !== "zero");
  return {
    lines: lines.map((line) => lineOf(line, bill, locale)),
    corrections,
    taxes: breakdown.map((subtotal) => taxGroupOf(subtotal, bill, locale, untaxed.length === 1)),
    lineTotal: sum(lines.map(({ net }) => net)),
    allowanceTotal: total(false),
    chargeTotal: total(true),
  };
}
