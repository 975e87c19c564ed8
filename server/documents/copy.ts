import type { Data } from "../../shared/data.ts";
import { GalleyError } from "../../shared/errors.ts";
import type { StoredTemplate } from "./compose.ts";
import { isRecord } from "./data-paths.ts";
import { AUTO } from "./numbering.ts";
import type { Revision } from "./revision.ts";

/** What belongs to one issue of a document, and would be wrong on another. */
const ONE_OFF_FIELDS = ["number", "issue_date", "due_date", "prepaid"];

function citationOf({ documentNumber: number, facts }: Revision): Data {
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
): Data {
  if (original.documentNumber === undefined) return data;
  // A built-in refuses fields that it does not know.
  const known = to?.kind && to.kind !== from?.kind ? to.schema.properties : undefined;
  const isKept = (field: string): boolean =>
    !(to?.kind && ONE_OFF_FIELDS.includes(field)) && (!known || field in known);
  const kept = Object.fromEntries(Object.entries(data).filter(([field]) => isKept(field)));
  if (to?.kind && isRecord(kept.payment)) kept.payment = { ...kept.payment, reference: undefined };
  const isCredit = to?.kind === "credit-note" && from?.kind !== "credit-note";
  return { ...kept, number: AUTO, ...(isCredit && { original: citationOf(original) }) };
}
