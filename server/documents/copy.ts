import type { Data } from "../../shared/data.ts";
import { GalleyError } from "../../shared/errors.ts";
import { isRecord } from "../../shared/is-record.ts";
import type { StoredTemplate } from "./compose.ts";
import { AUTO } from "./numbering.ts";
import type { Revision } from "./revision.ts";
import type { Settings } from "./settings.ts";

/** What belongs to one issue of a document, and would be wrong on another. */
const ONE_OFF_FIELDS = ["number", "issue_date", "due_date", "valid_until", "prepaid"];

/** A credit note or a receipt is about the same supply as its invoice. A second invoice is about another. */
const SUPPLY_DATES = ["delivery_date", "period_start", "period_end"];

/** Written for one kind of document: a credit note must not be headed "Tax invoice", nor ask to be paid. */
const WORDING = ["title", "notes"];

function citationOf({ documentNumber: number, facts }: Revision, from: StoredTemplate | undefined): Data {
  if (from?.kind === "quote")
    throw new GalleyError("invalid_input", "from_document_id: this is a quote. Give the invoice to credit.");
  if (number !== undefined && number !== AUTO) return { number, issue_date: facts?.date };
  const message =
    "from_document_id: a credit note cites an invoice's number, and this draft has none. Change or delete the draft instead.";
  throw new GalleyError("invalid_input", message);
}

/** The data that a copy of a document starts with. */
export function dataForCopy(
  original: Revision,
  data: Data,
  from: StoredTemplate | undefined,
  to: StoredTemplate | undefined,
  settings: Settings,
): Data {
  if (original.documentNumber === undefined) return data;
  // A built-in refuses fields that it does not know.
  const known = to?.kind && to.kind !== from?.kind ? to.schema.properties : undefined;
  const isNextInvoice = to?.kind === "invoice" && from?.kind === "invoice";
  const dropped = to?.kind
    ? [...ONE_OFF_FIELDS, ...(isNextInvoice ? SUPPLY_DATES : []), ...(known ? WORDING : [])]
    : [];
  const isKept = (field: string): boolean => !dropped.includes(field) && (!known || field in known);
  const kept = Object.fromEntries(Object.entries(data).filter(([field]) => isKept(field)));
  if (to?.kind && isRecord(kept.payment)) {
    // A link that was given for one invoice may be the one that pays the original.
    const { reference: _reference, url, ...account } = kept.payment;
    const isForAny = url === settings.payment?.url || /\{(reference|amount)\}/.test(`${url}`);
    kept.payment = isForAny ? { ...account, url } : account;
  }
  const isCredit = to?.kind === "credit-note" && from?.kind !== "credit-note";
  const isPaid = to?.kind === "receipt" && from?.kind === "invoice" && original.documentNumber !== AUTO;
  return {
    ...kept,
    number: AUTO,
    ...(isCredit && { original: citationOf(original, from) }),
    ...(isPaid && { invoice_number: original.documentNumber }),
  };
}
