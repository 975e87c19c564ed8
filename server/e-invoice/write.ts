import { quoteAll } from "../../shared/wording.ts";
import type { EInvoiceFiles } from "../templates/template.ts";
import { writeCii } from "./cii.ts";
import type { Invoice } from "./model.ts";
import { isWithin } from "./rules/peppol.ts";
import { writeUbl } from "./ubl.ts";

const DRAFT_NOTE =
  "The data passes the e-invoice checks, but a draft has no number and so no XML. Finalize it, or give data.number.";

const DELIVERY_NOTE =
  "German law asks for the date of supply, and validators warn without it. Give data.delivery_date, or a period.";

function notesOf(invoice: Invoice): string[] {
  const { number, lines, data } = invoice;
  const units = [...new Set(lines.flatMap(({ uncodedUnit }) => uncodedUnit ?? []))];
  const isDated = data.delivery_date ?? data.period_start ?? data.period_end;
  return [
    number === undefined && DRAFT_NOTE,
    isWithin("DE", invoice) && !isDated && DELIVERY_NOTE,
    units.length > 0 && `The XML counts ${quoteAll(units, 5)} as plain units (C62), with the word as a note.`,
  ].flatMap((note) => note || []);
}

export function writeInvoice(invoice: Invoice): EInvoiceFiles {
  const { kind, number, settlement } = invoice;
  const common = { notes: notesOf(invoice), iban: settlement?.iban };
  // XML with a stand-in for the number would pass every check, and could be sent and booked.
  if (number === undefined) return common;
  const embedded = writeCii(invoice);
  if (kind === "factur-x") return { ...common, embedded };
  return { ...common, embedded, file: kind === "peppol" ? writeUbl(invoice) : embedded };
}
