// Reads and checks the invoice that a PDF carries.
import type { InvoiceProblem, ReceivedInvoice } from "../../shared/received-invoice.ts";
import { quote, quoteAll } from "../../shared/wording.ts";
import { withDocument } from "../pdf/pdfium.ts";
import type { PdfAccess } from "../pdf/source.ts";
import { textWindow } from "../pdf/text-window.ts";
import type { Attachment } from "./candidates.ts";
import { readCii } from "./cii.ts";
import { checkPages } from "./pages.ts";
import { checkSums } from "./sums.ts";
import { readXml, UnreadableXml } from "./xml.ts";

const WORST_FIRST: InvoiceProblem["severity"][] = ["error", "warning", "info"];

function unreadable(cause: string): ReceivedInvoice {
  const message = `The file claims to be a Factur-X or ZUGFeRD e-invoice, but ${cause}. Ask the sender for a new one.`;
  return { problems: [{ kind: "unreadable", severity: "error", message }] };
}

function rivals(first: Attachment, others: Attachment[]): InvoiceProblem[] {
  const names = others.filter(({ bytes }) => Buffer.compare(bytes, first.bytes) !== 0).map(({ name }) => name);
  const message = `The file holds more than one invoice XML. This is ${quote(first.name)}; not read: ${quoteAll(names)}.`;
  return names.length > 0 ? [{ kind: "several", severity: "warning", message }] : [];
}

export function readAttached({ pdf, password }: PdfAccess, [first, ...others]: Attachment[]): ReceivedInvoice {
  if (!first) return unreadable("its XML is missing");
  const attachment = textWindow(first.name, 0, 200).part;
  try {
    const invoice = readCii(readXml(first.bytes));
    const printed = withDocument(pdf, (document) => checkPages(document, invoice), password);
    const problems = [...checkSums(invoice), ...printed.problems, ...rivals(first, others)].sort(
      (a, b) => WORST_FIRST.indexOf(a.severity) - WORST_FIRST.indexOf(b.severity),
    );
    return { attachment, ...invoice, line_count: invoice.lines.length, ...printed, problems };
  } catch (error) {
    if (!(error instanceof UnreadableXml)) throw error;
    return { attachment, ...unreadable(`its XML, ${quote(attachment)}, cannot be read: ${error.message}`) };
  }
}
