// Words and formats a calculation. It works nothing out again.
import type { Data } from "../../../../shared/data.ts";
import type { Invoice } from "../../../e-invoice/model.ts";
import type { Adjustment, Calculation } from "../../../invoice/calculate.ts";
import { runningSums, sum, ZERO } from "../../../invoice/exact.ts";
import type { Sale } from "../../../invoice/sale.ts";
import { statesTax, type Tax } from "../../../invoice/tax.ts";
import { netWorking } from "./electronic.ts";
import type { Locale } from "./locale.ts";
import { type Fact, present } from "./shown.ts";
import { keepingLastRows, tableLayout } from "./table.ts";

/** Where the tax on sales is not called VAT. */
const OTHER_TAX_CURRENCIES = ["USD", "CAD", "AUD", "NZD", "SGD", "INR", "JPY", "MYR", "HKD"];
/** UN/ECE unit codes, as e-invoices use them. Pieces need no word. */
const UNIT_CODES = new Map(
  Object.entries({
    C62: "",
    H87: "",
    HUR: "h",
    MIN: "min",
    KGM: "kg",
    MTR: "m",
    MTK: "m²",
    KMT: "km",
    LTR: "l",
    KWH: "kWh",
  }),
);
const SHORT_UNIT = 10;

interface Sum extends Fact {
  note?: string | undefined;
}

function taxNameOf({ tax_name, currency }: Sale, { labels }: Locale): string {
  return tax_name ?? (OTHER_TAX_CURRENCIES.includes(currency) ? labels.tax : labels.vat);
}

/** Arabic's name for VAT is too long for a column. */
function shortTaxNameOf(sale: Sale, locale: Locale): string {
  return sale.tax_name ?? (locale.isRightToLeft ? locale.labels.tax : taxNameOf(sale, locale));
}

function isRated({ category }: Tax): boolean {
  return category === "standard" || category === "zero";
}

function rateOf({ category, rate }: Tax, locale: Locale): string {
  return category === "standard" || category === "zero" ? locale.percent(rate) : locale.labels[category];
}

function showsTax(sale: Sale): boolean {
  return statesTax(sale) || [sale.lines, sale.allowances ?? [], sale.charges ?? []].flat().some(statesTax);
}

function hasSeveralRates({ breakdown }: Calculation): boolean {
  return breakdown.filter(({ name }) => !name).length > 1;
}

export function adjustmentLabel({ kind, reason }: Adjustment, sale: Sale, locale: Locale): string {
  const { labels } = locale;
  return (
    reason ?? (kind === "discount" ? `${labels.discount} ${locale.percent(sale.discount_percent ?? 0)}` : labels[kind])
  );
}

function sumsOf(sale: Sale, calculation: Calculation, lastLabel: string, locale: Locale, invoice?: Invoice): Sum[] {
  const { labels } = locale;
  const { lines, adjustments, breakdown, net, gross, prepaid, rounding, due } = calculation;
  const row = (label: string, amount: typeof net, note?: string): Sum => ({
    label,
    value: locale.money(amount, sale.currency),
    note,
  });
  const taxName = taxNameOf(sale, locale);
  const isMixed = hasSeveralRates(calculation);
  // An e-invoice's XML has every amount without tax.
  const netNote = (amount: typeof net | undefined): string | undefined =>
    invoice && amount && sale.prices_include_tax
      ? `${labels.net_amount} ${locale.money(amount, sale.currency)}`
      : undefined;
  const adjustment = (item: Adjustment): Sum => {
    const { amount, tax } = item;
    const rate = isMixed && `(${tax.rate.gt(0) ? `${shortTaxNameOf(sale, locale)} ` : ""}${rateOf(tax, locale)})`;
    return row(adjustmentLabel(item, sale, locale), amount, present(rate, netNote(item.net)).join(" ") || undefined);
  };
  const taxes = breakdown.map((tax) => {
    const base = `${labels.tax_on} ${locale.money(tax.base, sale.currency)}`;
    const label = isRated(tax)
      ? `${tax.name ?? taxName} ${rateOf(tax, locale)}`
      : `${taxName} (${rateOf(tax, locale)})`;
    return row(label, tax.amount, isMixed ? base : undefined);
  });
  return [
    ...(adjustments.length > 0
      ? [row(labels.subtotal, sum(lines.map(({ amount }) => amount)), netNote(invoice?.lineTotal))]
      : []),
    ...adjustments.map(adjustment),
    ...(invoice || showsTax(sale) ? [row(labels.net, net), ...taxes] : []),
    ...(invoice && breakdown.filter(({ rate }) => rate.gt(0)).length > 1
      ? [row(labels.total_tax, calculation.tax)]
      : []),
    ...(prepaid.isZero() && rounding.isZero() ? [] : [row(labels.total, gross)]),
    ...(prepaid.isZero() ? [] : [row(labels.prepaid, prepaid.negated())]),
    ...(rounding.isZero() ? [] : [row(labels.rounding, rounding)]),
    row(lastLabel, due),
  ];
}

export function taxNotesOf(sale: Sale, calculation: Calculation, { labels }: Locale): string[] {
  const wordings = calculation.breakdown.map(
    ({ category }) => category !== "standard" && category !== "zero" && labels[`${category}_note`],
  );
  return present(
    sale.prices_include_tax && calculation.tax.abs().gt(0) && labels.prices_include_tax,
    ...wordings,
    present(sale.exemption_reason, sale.exemption_code && `(${sale.exemption_code})`).join(" "),
  );
}

export function saleFigures(
  sale: Sale,
  calculation: Calculation,
  lastLabel: string,
  locale: Locale,
  invoice?: Invoice,
): Data {
  const { lines, currency } = calculation;
  const carried = runningSums(lines.map(({ amount }) => amount));
  const columns = {
    discount: lines.some(({ source }) => Number(source.discount_percent) > 0),
    tax: hasSeveralRates(calculation) && shortTaxNameOf(sale, locale),
  };
  const rows = lines.map(({ source, tax, amount }, index) => ({
    description: source.description,
    details:
      present(source.details, invoice && netWorking(invoice.lines[index], invoice, locale)).join("\n") || undefined,
    quantity: locale.number(source.quantity ?? 1),
    unit: UNIT_CODES.get(source.unit ?? "") ?? source.unit,
    has_long_unit: (source.unit?.length ?? 0) > SHORT_UNIT,
    unit_price: locale.money(source.unit_price, currency),
    discount: Number(source.discount_percent) > 0 ? locale.percent(source.discount_percent ?? 0) : "",
    tax: rateOf(tax, locale),
    is_untaxed: !isRated(tax),
    amount: locale.money(amount, currency),
    carry: locale.money(carried[index] ?? ZERO, currency),
  }));
  return {
    columns,
    rows: keepingLastRows(rows),
    ...tableLayout(
      rows,
      4 + Object.values(columns).filter(Boolean).length,
      ({ quantity, unit = "" }) => `${quantity} ${unit}`.slice(0, quantity.length + SHORT_UNIT),
      (row) => row.unit_price,
      (row) => row.discount,
      (row) => (columns.tax ? row.tax : ""),
      (row) => row.amount,
    ),
    sums: sumsOf(sale, calculation, lastLabel, locale, invoice),
  };
}
