// The e-invoice that a revision carries, with its lines a portion at a time.
import type { z } from "zod";
import { LIMITS } from "../../shared/limits.ts";
import type { ReceivedInvoice } from "../../shared/received-invoice.ts";
import type { readInvoiceInput, readInvoiceOutput } from "../../shared/tools/reading.ts";
import type { PdfAccess } from "../pdf/source.ts";
import { storedPdf } from "./bytes.ts";
import { type Found, findRevision } from "./lookup.ts";
import type { Reading } from "./read.ts";
import type { Caller, Services } from "./services.ts";

/** Hosts pass the view results of up to 150,000 characters, and the other lists need room too. */
const VIEW_ROOM = 35_000;

/** What the summary has, or would have if the file were not locked. */
export async function invoiceInBrief(
  { workers }: Services,
  { revision }: Found,
  { pdf, password }: PdfAccess,
): Promise<ReceivedInvoice | undefined> {
  if (revision.recipe) return undefined;
  return revision.traits?.needsPassword ? workers.run("readInvoice", { pdf, password }) : revision.traits?.invoice;
}

export async function readInvoice({ workers }: Services, { pdf, password }: PdfAccess, offset = 0): Promise<Reading> {
  const invoice = await workers.run("readInvoice", { pdf, password, portion: { offset, room: LIMITS.readCharacters } });
  if (!invoice)
    return { notes: ['This PDF carries no Factur-X or ZUGFeRD invoice. as: "text" gives what is printed.'] };
  const [next, count] = [offset + (invoice.lines?.length ?? 0), invoice.line_count ?? 0];
  return {
    received_invoice: invoice,
    ...(next < count && { more: `For the other ${count - next} lines, call again with offset: ${next}.` }),
  };
}

export async function readInvoiceForView(
  services: Services,
  caller: Caller,
  { password, offset, ...wanted }: z.infer<typeof readInvoiceInput>,
): Promise<z.infer<typeof readInvoiceOutput>> {
  const pdf = await storedPdf(services, await findRevision(services, caller, wanted));
  return {
    invoice: await services.workers.run("readInvoice", { pdf, password, portion: { offset, room: VIEW_ROOM } }),
  };
}
