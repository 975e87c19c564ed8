// Whether the pages say what the XML says: the amount due, and the account to pay it to.
import { countrySpecs, isValidIBAN } from "ibantools";
import { gapBetween, roundBox, union } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import {
  type InvoiceProblem,
  isDecimal,
  type ReceivedInvoice,
  type StatedInvoice,
} from "../../shared/received-invoice.ts";
import { quote } from "../../shared/wording.ts";
import { type PageText, withPageText } from "../pdf/page-text.ts";
import { pdfium, withReadablePage } from "../pdf/pdfium.ts";
import { lackOf } from "../pdf/text.ts";
import { findAmount, plainText } from "./printed-amount.ts";

/** Of a longer file, this many pages at each end are read. */
const PAGES_AT_EACH_END = 50;
/** A space between groups of digits is narrower than this share of the line's height; one between columns is not. */
const COLUMN_GAP = 0.6;

interface Seen {
  page: number;
  text: string;
  /** Where the amount stands. */
  boxes: Box[];
}

function see({ characters, boxesOf }: PageText, page: number, amount: string | undefined): Seen | undefined {
  if (lackOf(characters.join(""))) return undefined;
  const plain = plainText(characters);
  const isApart = (...places: number[]): boolean => {
    const [left, right] = places.flatMap((start) => boxesOf({ start, end: start + 1 }));
    return !left || !right || gapBetween(left, right) > COLUMN_GAP * Math.max(left.height, left.width);
  };
  const found = amount === undefined ? [] : findAmount(plain, amount, isApart).map(boxesOf);
  return { page, text: plain.text, boxes: found.flatMap((boxes) => (boxes.length > 0 ? boxes.reduce(union) : [])) };
}

/** Of several places, the total is the one in the largest type, and then the last on the first such page. */
function likeliestPlace(pages: Seen[]): ReceivedInvoice["due_on_page"] {
  const places = pages.flatMap(({ page, boxes }) => boxes.map((box) => ({ page, box: roundBox(box) })));
  const size = ({ width, height }: Box): number => Math.round(Math.min(width, height));
  return places.sort((a, b) => size(b.box) - size(a.box) || a.page - b.page || b.box.y - a.box.y)[0];
}

function absence(amount: string, noun: string, seen: Seen[], pageCount: number): InvoiceProblem {
  const subject = `the ${noun} in the XML, ${amount},`;
  if (!seen.some(({ text }) => /\d/.test(text))) {
    const message = `Whether ${subject} is on the page could not be checked: the PDF has no readable text, as in a scan.`;
    return { kind: "not_checked", severity: "warning", message, stated: amount };
  }
  const unread = pageCount - seen.length;
  const rest = unread > 0 ? ` ${unread} of the ${pageCount} pages could not be checked.` : "";
  const message = `The ${noun} in the XML, ${amount}, is not on the page.${rest}`;
  // An invoice that is paid often says so in words.
  const severity = /[1-9]/.test(amount) ? (unread > 0 ? "warning" : "error") : "info";
  return { kind: "not_on_page", severity, message, stated: amount };
}

function compact(text: string): string {
  return text.replace(/[\s.-]/g, "").toUpperCase();
}

function printedIbans(text: string): string[] {
  return [...text.matchAll(/([A-Z]{2}) ?\d\d/g)].flatMap(({ 1: country = "", index }) => {
    const iban = compact(text.slice(index, index + 70)).slice(0, countrySpecs[country]?.chars ?? 0);
    return isValidIBAN(iban) ? iban : [];
  });
}

/** A page may list more accounts than the XML, or none. Only an account in the place of the XML's is suspect. */
function otherAccount({ payment }: StatedInvoice, seen: Seen[]): InvoiceProblem[] {
  const text = seen.map((page) => page.text).join("\n");
  const whole = compact(text);
  const stated = payment.accounts.flatMap(({ iban }) => iban ?? []);
  const unprinted = stated.find((iban) => !whole.includes(compact(iban)));
  const known = new Set([...stated, payment.debited_iban ?? ""].map(compact));
  const printed = unprinted && printedIbans(text).find((iban) => !known.has(iban));
  if (!printed) return [];
  const message = `The XML asks for payment to ${quote(unprinted)}, but the page shows ${quote(printed)}. Ask the seller before paying.`;
  return [{ kind: "iban", severity: "error", message }];
}

export function checkPages(
  document: number,
  invoice: StatedInvoice,
): Pick<ReceivedInvoice, "problems" | "due_on_page"> {
  // ZUGFeRD 1.0 need not state an amount due.
  const { due, gross } = invoice.totals;
  const amount = [due ?? gross].find(isDecimal);
  const pageCount = pdfium.FPDF_GetPageCount(document);
  const seen = Array.from({ length: pageCount }, (_, index) => index + 1)
    .filter((page) => page <= PAGES_AT_EACH_END || page > pageCount - PAGES_AT_EACH_END)
    .flatMap(
      (page) => withReadablePage(document, page, (it) => withPageText(it, (text) => see(text, page, amount))) ?? [],
    );
  const place = likeliestPlace(seen);
  const absent = amount && !place ? [absence(amount, due ? "amount due" : "gross total", seen, pageCount)] : [];
  return { problems: [...absent, ...otherAccount(invoice, seen)], due_on_page: place };
}
