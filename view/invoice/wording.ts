// An invoice's values as the person reads them. No digit is changed, and what is no number or date stays as it is.
import { isDecimal, type ReceivedInvoice } from "../../shared/received-invoice.ts";
import { plural } from "../../shared/wording.ts";
import type { IconName } from "../components/icon.tsx";
import { decimalText, moneyText } from "../data/decimals.ts";

/** The common codes of UN/ECE Recommendation 20. Pieces need no word. */
const UNITS = new Map(
  Object.entries({ C62: "", H87: "", XPP: "", HUR: "h", MIN: "min", DAY: "d", MON: "mo", KGM: "kg", TNE: "t" }).concat(
    Object.entries({ LTR: "l", MTR: "m", KMT: "km", MTK: "m²", MTQ: "m³", KWH: "kWh" }),
  ),
);

export interface Wording {
  money(amount: string | undefined): string | undefined;
  number(value: string | undefined): string | undefined;
  date(day: string | undefined): string | undefined;
}

export function wordingFor({ currency = "" }: ReceivedInvoice, locale: string): Wording {
  const days = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: "UTC" });
  return {
    money: (amount) =>
      isDecimal(amount) && /^[A-Z]{3}$/.test(currency) ? moneyText(amount, currency, locale) : amount,
    number: (value) => (isDecimal(value) ? decimalText(value.replace(/\.0*$|(\.\d*[1-9])0+$/, "$1"), locale) : value),
    // JavaScript would read 30 February as a day in March.
    date: (day) => (day && new Date(day).toJSON()?.slice(0, 10) === day ? days.format(new Date(day)) : day),
  };
}

export function unitText(code = ""): string {
  return UNITS.get(code) ?? code;
}

export function kindText({ kind }: ReceivedInvoice): string {
  return kind === "credit_note" ? "Credit note" : "Invoice";
}

/** The amount that matters most, and its name. */
export function headline({ kind, totals }: ReceivedInvoice): [label: string, amount: string | undefined] {
  if (totals?.due === undefined) return ["Total", totals?.gross];
  return [kind === "credit_note" ? "Amount credited" : "Amount due", totals.due];
}

export const TICK: IconName = { path: "M2.5 10a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0M6.75 10.25 9 12.5l4.25-4.75" };

export function verdictOf({ problems }: ReceivedInvoice): { icon: IconName; tone: string; text: string } {
  const serious = problems.filter(({ severity }) => severity !== "info");
  const [worst] = serious;
  if (!worst) return { icon: TICK, tone: "fine", text: "No problems found" };
  const noun = worst.severity === "error" ? "problem" : "warning";
  const text = worst.kind === "unreadable" ? "Its data cannot be read" : plural(serious.length, noun);
  return { icon: worst.severity, tone: worst.severity, text };
}
