// The rules of EN 16931 that data can break. The calculation and the writers meet the others by their making.
import type { Decimal } from "decimal.js";
import { quote } from "../../../shared/wording.ts";
import type { TaxCategory } from "../../invoice/sale.ts";
import { statesTax } from "../../invoice/tax.ts";
import { AMOUNT_DIGITS } from "../amounts.ts";
import { COUNTRIES, CURRENCIES, EXEMPTION_CODES } from "../codes.ts";
import { ADDRESS_SCHEMES, EMAIL_SCHEME } from "../identifiers.ts";
import type { Address, Invoice } from "../model.ts";
import type { Problems } from "../problems.ts";

export const ROLES = ["seller", "buyer"] as const;

/** The official rules add up in binary floating point, which loses cents not far above this. */
const LARGEST_AMOUNT = "99999999999.99";

const RULE_PREFIXES: Readonly<Record<TaxCategory, string>> = {
  standard: "BR-S",
  zero: "BR-Z",
  exempt: "BR-E",
  reverse_charge: "BR-AE",
  intra_community: "BR-IC",
  export: "BR-G",
  outside_scope: "BR-O",
};

/** Every date, by the field that it comes from. */
export function datesOf({ data, issued, dueDate }: Invoice): [string, string][] {
  const { delivery_date, period_start, period_end, original } = data;
  const dates = { issue_date: issued, due_date: dueDate, delivery_date, period_start, period_end };
  return Object.entries({ ...dates, "original.issue_date": original?.issue_date }).flatMap(([field, day]) =>
    day ? [[field, day]] : [],
  );
}

function checkCountry(
  address: Address,
  written: string | undefined,
  party: string,
  rule: string,
  problems: Problems,
): void {
  const field = `${party}.address.country`;
  problems.need(written, field, rule, 'Give a code such as "DE"');
  problems.check(address.country, field, "BR-CL-14", `${quote(written ?? "")} is no country code, such as "DE"`);
}

function checkParties(invoice: Invoice, problems: Problems): void {
  const { data, seller, shipTo } = invoice;
  for (const role of ROLES) {
    const { name, address, vatId, endpoint } = invoice[role];
    problems.need(name, `${role}.name`, role === "seller" ? "BR-06" : "BR-07");
    checkCountry(address, data[role]?.address?.country, role, role === "seller" ? "BR-09" : "BR-11", problems);
    const [, prefix = ""] = /^([A-Z]{2})[A-Z\d+*]*\d[A-Z\d+*]*$/.exec(vatId ?? "") ?? [];
    problems.check(
      !vatId || prefix === "EL" || COUNTRIES.has(prefix),
      `${role}.vat_id`,
      "BR-CO-09",
      'Give it with its country prefix, as in "DE123456789". Any other number is a tax_number',
    );
    const scheme = endpoint?.scheme ?? "";
    problems.check(
      !data[role]?.electronic_address || scheme === EMAIL_SCHEME || ADDRESS_SCHEMES.has(scheme),
      `${role}.electronic_address`,
      "BR-CL-25",
      'Give an email address, or a known EAS scheme and an ID, as in "9930:DE123456789"',
    );
  }
  if (shipTo?.address) checkCountry(shipTo.address, data.ship_to?.address?.country, "ship_to", "BR-57", problems);
  if (invoice.taxes.every(({ category }) => category === "outside_scope")) {
    const hint = "Outside the scope of VAT, it or a tax_number identifies the seller";
    problems.need(seller.registration ?? seller.identifier, "seller.registration_number", "BR-CO-26", hint);
  }
}

function checkCategory(category: TaxCategory, invoice: Invoice, problems: Problems): void {
  const { data, seller, buyer, shipTo, taxes } = invoice;
  const rule = (number: string): string => `${RULE_PREFIXES[category]}-${number}`;
  if (category === "outside_scope") {
    const wayOut = "outside_scope cannot be mixed with other tax categories. Make two invoices";
    problems.check(taxes.length === 1, "lines", rule("11"), wayOut);
  } else if (category === "intra_community" || category === "export") {
    problems.need(seller.vatId, "seller.vat_id", rule("02"));
  } else {
    problems.need(seller.vatId ?? seller.taxNumber, "seller.vat_id", rule("02"), "Give it, or seller.tax_number");
  }
  if (category === "exempt") {
    problems.need(data.exemption_reason, "exemption_reason", rule("10"), "Name the provision that exempts the sale");
  }
  if (category === "reverse_charge") {
    problems.need(
      buyer.vatId ?? buyer.registration,
      "buyer.vat_id",
      rule("02"),
      "Give it, or buyer.registration_number",
    );
  }
  if (category === "intra_community") {
    const delivered = data.delivery_date ?? data.period_start ?? data.period_end;
    problems.need(buyer.vatId, "buyer.vat_id", rule("02"));
    problems.need(delivered, "delivery_date", rule("11"), "Give it, or period_start and period_end");
    problems.need(shipTo?.address, "ship_to.address.country", rule("12"), "Say where the goods went");
  }
}

function checkTaxes(invoice: Invoice, problems: Problems): void {
  const { data, taxes } = invoice;
  const isStated = statesTax(data) || data.exemption_reason || data.lines.every(statesTax);
  problems.need(isStated, "tax_rate", "BR-CO-04", "Give each line a rate, or a tax_category such as exempt");
  problems.check(!data.second_tax, "second_tax", "BR-CO-14", "The standard has one tax on each line. Leave it out");
  for (const { category, rate, amount } of taxes) {
    checkCategory(category, invoice, problems);
    // The official test takes such a rate for zero.
    const wayOut = `A rate of ${rate.toFixed()}% is not accepted. Give it in percent, as 19 for 19%`;
    problems.check(rate.gte(0.5) || amount.abs().lt(0.5), "tax_rate", "BR-CO-17", wayOut);
  }
  if (data.exemption_code) {
    const code = taxes.find(({ category }) => category === "exempt")?.exemptionCode;
    problems.check(code, "exemption_code", "BR-E-10", "Only the exempt category takes one. Leave it out");
    const wayOut = "Give a code such as VATEX-EU-132-1I or VATEX-FR-FRANCHISE, or leave it out";
    problems.check(EXEMPTION_CODES.has(code ?? ""), "exemption_code", "BR-CL-22", wayOut);
  }
}

function checkAmounts({ calculation, lines, corrections, taxes }: Invoice, problems: Problems): void {
  const { currency, gross, prepaid, rounding, due } = calculation;
  problems.check(CURRENCIES.has(currency), "currency", "BR-CL-04", `${currency} is not in the standard's list`);
  const amounts: Decimal[] = [
    ...lines.flatMap(({ net, correction }) => (correction ? [net, correction.amount] : net)),
    ...corrections.map(({ amount }) => amount),
    ...taxes.flatMap(({ base, amount }) => [base, amount]),
    ...[gross, prepaid, rounding, due],
  ];
  const fine = amounts.find((amount) => amount.decimalPlaces() > AMOUNT_DIGITS);
  const wayOut = `Amounts may have two decimals, and this invoice has ${fine?.toFixed()} ${currency}`;
  problems.check(!fine, "currency", "BR-DEC-09 to BR-DEC-23", wayOut);
  const areModest = amounts.every((amount) => amount.abs().lte(LARGEST_AMOUNT));
  problems.check(areModest, "lines", "BR-CO-10", `Validators cannot add up amounts above ${LARGEST_AMOUNT}`);
}

export function checkCore(invoice: Invoice, problems: Problems): void {
  const { calculation, dueDate, terms } = invoice;
  checkParties(invoice, problems);
  checkTaxes(invoice, problems);
  checkAmounts(invoice, problems);
  const hasTerms = calculation.due.lte(0) || dueDate || terms;
  problems.need(hasTerms, "due_date", "BR-CO-25", "Give it, due_in_days or payment.terms");
  for (const [field, day] of datesOf(invoice)) {
    problems.check(/^[12]\d{3}-/.test(day), field, "XML Schema", `${day} has no usable year`);
  }
}
