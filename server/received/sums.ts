// Whether an invoice's stated figures agree with each other, by the rules of EN 16931.
import type { Decimal } from "decimal.js";
import {
  type InvoiceAdjustment,
  type InvoiceLine,
  type InvoiceProblem,
  type InvoiceTax,
  isDecimal,
  type StatedInvoice,
  type TotalName,
} from "../../shared/received-invoice.ts";
import { plural, quote } from "../../shared/wording.ts";
import { currencyDigits } from "../invoice/currency.ts";
import { exact, percentOf, sum, ZERO } from "../invoice/exact.ts";

const CENT = exact("0.01");

interface Equation {
  rule: string;
  /** What is stated, and what it should be, in words. */
  words: [string, string];
  stated: string | undefined;
  computed: Decimal;
  /** A difference up to this one is one that rounding explains. */
  tolerance?: Decimal;
  /** What such a difference counts as, if more than a remark. */
  whenTolerated?: "warning";
}

/** An amount that is left out counts as zero. */
function amountOf(stated: string | undefined): Decimal {
  return stated === undefined ? ZERO : exact(stated);
}

function totalOf(items: { amount?: string | undefined }[]): Decimal {
  return sum(items.map(({ amount }) => amountOf(amount)));
}

function netOf(adjustments: InvoiceAdjustment[]): Decimal {
  return sum(adjustments.map(({ is_charge: isCharge, amount }) => amountOf(amount).times(isCharge ? 1 : -1)));
}

function written(value: Decimal): string {
  return value.toFixed(Math.max(2, value.decimalPlaces()));
}

function problemOf({ rule, words: [subject, source], stated, computed, ...leniency }: Equation): InvoiceProblem[] {
  const { tolerance = ZERO, whenTolerated = "info" } = leniency;
  // The rules round a sum to two decimals, which matters only where its parts have more.
  const gap = amountOf(stated).minus(computed.toDecimalPlaces(2)).abs();
  if (gap.isZero() || computed.equals(amountOf(stated))) return [];
  const isTolerated = gap.lte(tolerance);
  const claim = `${subject} is ${stated === undefined ? "not stated" : `stated as ${stated}`}`;
  const message = `${claim}, but ${source} comes to ${written(computed)}.${isTolerated ? " Rounding can explain this." : ""}`;
  return [
    {
      kind: "sum",
      severity: isTolerated ? whenTolerated : "error",
      rule,
      message,
      stated,
      computed: written(computed),
    },
  ];
}

function countedLines({ lines }: StatedInvoice): InvoiceLine[] {
  return lines.filter(({ role, amount }) => amount !== undefined && role !== "GROUP" && role !== "INFORMATION");
}

/** ZUGFeRD 1.0 is older than these rules. */
function isVersion1({ standard }: StatedInvoice): boolean {
  return standard === "ZUGFeRD 1.0";
}

/** The EXTENDED profile allows a cent for each amount that goes into a sum. */
function slack(invoice: StatedInvoice, parts: number): Decimal {
  return invoice.profile === "EXTENDED" || isVersion1(invoice) ? CENT.times(parts) : ZERO;
}

/** These profiles have totals without the lines, allowances and charges behind them. */
function isItemized(invoice: StatedInvoice): boolean {
  return invoice.profile !== "MINIMUM" && !(isVersion1(invoice) && invoice.profile === "BASIC");
}

/** The official samples of version 1.0 give allowances either sign, so there their total decides which is meant. */
function withSettledSigns(invoice: StatedInvoice): StatedInvoice {
  const { adjustments, totals } = invoice;
  const allowed = totalOf(adjustments.filter((item) => !item.is_charge));
  if (!isVersion1(invoice) || !allowed.negated().equals(amountOf(totals.allowances))) return invoice;
  const turned = (item: InvoiceAdjustment): InvoiceAdjustment =>
    item.is_charge ? item : { ...item, amount: amountOf(item.amount).negated().toFixed() };
  return { ...invoice, adjustments: adjustments.map(turned) };
}

function partSums(invoice: StatedInvoice): Equation[] {
  const { totals, adjustments } = invoice;
  const lines = countedLines(invoice);
  const equation = (rule: string, name: TotalName, noun: string, parts: InvoiceLine[]): Equation => ({
    rule,
    words: [`The total of the ${noun}`, "adding them up"],
    stated: totals[name],
    computed: totalOf(parts),
    tolerance: slack(invoice, parts.length),
  });
  const [allowances = [], charges = []] = [false, true].map((kind) =>
    adjustments.filter((it) => it.is_charge === kind),
  );
  return [
    ...(lines.length > 0 ? [equation("BR-CO-10", "lines", "lines", lines)] : []),
    equation("BR-CO-11", "allowances", "allowances", allowances),
    equation("BR-CO-12", "charges", "charges", charges),
  ];
}

function totalSums(invoice: StatedInvoice): Equation[] {
  const { totals, taxes, profile } = invoice;
  const total = (name: TotalName): Decimal => amountOf(totals[name]);
  const has = (...names: TotalName[]): boolean => names.every((name) => totals[name] !== undefined);
  const tolerance = slack(invoice, invoice.lines.length + invoice.adjustments.length);
  const taxOfRates = sum(taxes.map(({ tax }) => amountOf(tax)));
  // In version 1.0, nothing is due on a correction in the buyer's favour.
  const isRefund = isVersion1(invoice) && total("gross").isNegative() && total("due").isZero();
  const equations: (Equation | false)[] = [
    has("lines", "net") && {
      rule: "BR-CO-13",
      words: ["The net total", "lines − allowances + charges"],
      stated: totals.net,
      computed: total("lines").minus(total("allowances")).plus(total("charges")),
      tolerance,
    },
    taxes.length > 0 && {
      rule: "BR-CO-14",
      words: ["The total tax", "adding up each rate's tax"],
      stated: totals.tax,
      computed: taxOfRates,
    },
    has("net", "gross") && {
      rule: "BR-CO-15",
      words: ["The gross total", "net + tax"],
      stated: totals.gross,
      computed: total("net").plus(has("tax") ? total("tax") : taxOfRates),
      tolerance,
    },
    // MINIMUM has no place for what was prepaid.
    has("gross", "due") &&
      !isRefund &&
      (profile !== "MINIMUM" || has("prepaid")) && {
        rule: "BR-CO-16",
        words: ["The amount due", "gross − prepaid + rounding"],
        stated: totals.due,
        computed: total("gross").minus(total("prepaid")).plus(total("rounding")),
      },
  ];
  return equations.filter((equation) => equation !== false);
}

function rateSum({ currency = "", lines }: StatedInvoice, { base, rate, tax }: InvoiceTax): Equation[] {
  if (base === undefined || rate === undefined || tax === undefined) return [];
  // Hungary rounds tax to whole forints.
  const digits = currency === "HUF" ? 0 : currencyDigits(currency);
  if (percentOf(exact(base), rate, digits).equals(tax)) return [];
  // Some programs round each line's tax. The official test lets anything under one unit pass.
  const tolerance = CENT.times(Math.min(99, Math.max(1, lines.length)));
  const words: Equation["words"] = [`The tax at ${rate}%`, `${rate}% of ${base}`];
  return [
    {
      rule: "BR-CO-17",
      words,
      stated: tax,
      computed: percentOf(exact(base), rate, 2),
      tolerance,
      whenTolerated: "warning",
    },
  ];
}

/** Each rate's base is its lines, less its allowances, plus its charges. Several entries may share a rate. */
function baseSums(invoice: StatedInvoice): Equation[] {
  const lines = countedLines(invoice);
  const parts = [...lines, ...invoice.adjustments.map((item) => ({ ...item, amount: netOf([item]).toFixed() }))];
  if (lines.length === 0 || parts.some((part) => !part.tax_category)) return [];
  const rates = new Map<string, { bases: string[]; parts: InvoiceLine[] }>();
  for (const { category, rate, base } of invoice.taxes) {
    if (category !== "S" || base === undefined) continue;
    const key = amountOf(rate).toFixed();
    if (!rates.has(key)) rates.set(key, { bases: [], parts: [] });
    rates.get(key)?.bases.push(base);
  }
  for (const part of parts)
    if (part.tax_category === "S") rates.get(amountOf(part.tax_rate).toFixed())?.parts.push(part);
  return [...rates].map(([rate, { bases, parts }]) => ({
    rule: "BR-S-08",
    words: [`The amount taxed at ${rate}%`, "adding up that rate's lines, allowances and charges"],
    stated: bases.length === 1 ? bases[0] : written(sum(bases.map(exact))),
    computed: totalOf(parts),
    tolerance: CENT.times(parts.length),
  }));
}

/** No rule asks for this, and official examples break it, so it is one remark however many lines do. */
function lineRemark(invoice: StatedInvoice): InvoiceProblem[] {
  const odd = countedLines(invoice).flatMap((line) => {
    const { quantity, unit_price: price, price_per: per = "1", adjustments = [] } = line;
    if (!isDecimal(quantity) || !isDecimal(price) || !isDecimal(per) || exact(per).isZero()) return [];
    const units = exact(quantity).div(per);
    const computed = units.times(price).plus(netOf(adjustments));
    // The price may itself have been rounded to cents.
    const tolerance = units
      .abs()
      .times("0.005")
      .plus(exact(10).pow(-currencyDigits(invoice.currency ?? "")));
    return computed.minus(amountOf(line.amount)).abs().gt(tolerance) ? { line, computed } : [];
  });
  if (!odd[0]) return [];
  const { line } = odd[0];
  const computed = written(odd[0].computed.toDecimalPlaces(2));
  const others = odd.length > 1 ? ` The same goes for ${plural(odd.length - 1, "more line")}.` : "";
  const name = line.id ? quote(line.id, 20) : invoice.lines.indexOf(line) + 1;
  const message = `Line ${name} is stated as ${line.amount}, while its quantity and price give ${computed}.${others} The standard allows this.`;
  return [{ kind: "line", severity: "info", message, stated: line.amount, computed }];
}

function figuresOf({ totals, taxes, adjustments, lines }: StatedInvoice): (string | undefined)[] {
  const items = [...adjustments, ...lines, ...lines.flatMap((line) => line.adjustments ?? [])];
  return [
    ...Object.values(totals),
    ...taxes.flatMap(({ base, rate, tax }) => [base, rate, tax]),
    ...items.flatMap(({ amount, tax_rate: rate }) => [amount, rate]),
  ];
}

function gaps(invoice: StatedInvoice): InvoiceProblem[] {
  const { totals } = invoice;
  const required = { net: "net total", gross: "gross total", ...(!isVersion1(invoice) && { due: "amount due" }) };
  const missing = Object.entries(required).flatMap(([name, words]) => (totals[name as TotalName] ? [] : words));
  const message = `The XML states no ${missing.join(" and no ")}.`;
  return missing.length > 0 ? [{ kind: "incomplete", severity: "error", message }] : [];
}

export function checkSums(invoice: StatedInvoice): InvoiceProblem[] {
  const malformed = figuresOf(invoice).find((figure) => figure !== undefined && !isDecimal(figure));
  if (malformed !== undefined) {
    const message = `The sums could not be checked: the XML has ${quote(malformed, 30)} where a decimal number belongs.`;
    return [{ kind: "incomplete", severity: "error", message }];
  }
  const settled = withSettledSigns(invoice);
  const equations = [
    ...(isItemized(invoice) ? partSums(settled) : []),
    ...totalSums(invoice),
    ...invoice.taxes.flatMap((tax) => rateSum(invoice, tax)),
    ...baseSums(settled),
  ];
  return [...gaps(invoice), ...equations.flatMap(problemOf), ...lineRemark(invoice)];
}
