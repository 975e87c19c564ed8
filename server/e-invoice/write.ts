import { quoteAll } from "../../shared/wording.ts";
import type { EInvoiceFiles } from "../templates/template.ts";
import { writeCii } from "./cii.ts";
import type { Invoice } from "./model.ts";
import { writeUbl } from "./ubl.ts";

const DRAFT_NOTE =
  "The data passes the e-invoice checks, but a draft has no number and so no XML. Finalize it, or give data.number.";

export function writeInvoice(invoice: Invoice): EInvoiceFiles {
  const { kind, number, lines } = invoice;
  const units = [...new Set(lines.flatMap(({ uncodedUnit }) => uncodedUnit ?? []))];
  const notes =
    units.length > 0 ? [`The XML counts ${quoteAll(units, 5)} as plain units (C62), with the word as a note.`] : [];
  // XML with a stand-in for the number would pass every check, and could be sent and booked.
  if (number === undefined) return { notes: [DRAFT_NOTE, ...notes] };
  const embedded = writeCii(invoice);
  if (kind === "factur-x") return { embedded, notes };
  return { embedded, file: kind === "peppol" ? writeUbl(invoice) : embedded, notes };
}
