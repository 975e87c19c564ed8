// What France's approved platforms ask of an invoice between French businesses (XP Z12-012).
import { PRICE_DIGITS } from "../amounts.ts";
import { codes } from "../codes.ts";
import { FRENCH_ADDRESS, SIREN } from "../identifiers.ts";
import type { Invoice } from "../model.ts";
import type { Problems } from "../problems.ts";
import { datesOf, ROLES } from "./core.ts";

const RATES = codes("0 0.9 1.05 1.75 2.1 5.5 7 8.5 9.2 9.6 10 13 19.6 20 20.6");
const QUANTITY_DIGITS = 4;

export function checkFrance(invoice: Invoice, problems: Problems): void {
  const { data, number, isCredit, issued, dueDate } = invoice;
  problems.need(data.supply_type, "supply_type", "BR-FR-08", 'Give "goods", "services" or "both"');
  const inEuros = "Give EUR. Another currency needs the tax in euros too, which Galley cannot convert";
  problems.check(data.currency === "EUR", "currency", "BR-FR-CO-12", inEuros);
  for (const role of ROLES) {
    const { registration, endpoint } = invoice[role];
    const rule = role === "seller" ? "BR-FR-10" : "BR-FR-11";
    problems.check(registration?.scheme === SIREN, `${role}.registration_number`, rule, "Give the SIREN or the SIRET");
    if (!data[role]?.electronic_address) continue;
    const { scheme, id = "" } = endpoint ?? {};
    const isOwn = scheme === FRENCH_ADDRESS && id.startsWith(registration?.id ?? "") && /^[\w.+-]{9,125}$/.test(id);
    problems.check(
      isOwn,
      `${role}.electronic_address`,
      "BR-FR-21",
      "Give 0225: and the SIREN with any suffix, or leave it out",
    );
  }
  for (const [field, text] of Object.entries({ number, "original.number": data.original?.number })) {
    const wayOut = "Use at most 35 letters, digits and + - _ /, with no spaces";
    problems.check(!text || /^[\w+/-]{1,35}$/.test(text), field, "BR-FR-01, BR-FR-02", wayOut);
  }
  if (isCredit) {
    problems.need(data.original, "original.number", "BR-FR-CO-05");
    problems.need(data.original?.issue_date, "original.issue_date", "BR-FR-CO-05");
  }
  problems.check(
    !dueDate || dueDate >= issued,
    "due_date",
    "BR-FR-CO-07",
    `It is before the invoice's date, ${issued}`,
  );
  for (const [field, day] of datesOf(invoice)) {
    problems.check(day.startsWith("20"), field, "BR-FR-03", "Give a year from 2000 to 2099");
  }
  for (const { rate } of invoice.taxes) {
    problems.check(RATES.has(rate.toFixed()), "tax_rate", "BR-FR-16", `${rate.toFixed()}% is not a French rate`);
  }
  for (const [index, { quantity, price }] of invoice.lines.entries()) {
    const fits = (value: typeof price, digits: number): boolean =>
      value.decimalPlaces() <= digits && value.abs().lt(1e12);
    const wayOut = (digits: number): string => `Give at most 12 digits and ${digits} decimals`;
    problems.check(fits(quantity, QUANTITY_DIGITS), `lines.${index}.quantity`, "BR-FR-DEC-02", wayOut(QUANTITY_DIGITS));
    problems.check(fits(price, PRICE_DIGITS), `lines.${index}.unit_price`, "BR-FR-DEC-03", wayOut(PRICE_DIGITS));
  }
}
