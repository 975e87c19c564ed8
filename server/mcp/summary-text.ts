import type { Totals } from "../../shared/data.ts";
import { type Finding, findingLine } from "../../shared/findings.ts";
import { describeFormat, type Summary } from "../../shared/summary.ts";
import { fileSize, plural, quote } from "../../shared/wording.ts";
import { invoiceLines } from "./invoice-text.ts";

export function findingsLines(findings: Finding[]): string[] {
  if (findings.length === 0) return ["Layout: no faults found."];
  const lines = findings.map((finding) => `- ${findingLine(finding)}`);
  return ["Layout findings, worst first (quotes are the document's text):", ...lines];
}

export function totalsLines(totals: Totals | undefined): string[] {
  if (!totals) return [];
  const { currency, net, tax, gross, due, breakdown } = totals;
  const rates = breakdown.map(({ rate, base, tax }) => `${rate}% of ${base} is ${tax}`).join("; ");
  return [`Totals in ${currency}: net ${net}, tax ${tax}${rates && ` (${rates})`}, gross ${gross}, due ${due}`];
}

function statusLine({ number, finalized_at: finalizedAt }: Summary): string | undefined {
  if (finalizedAt) return `Final since ${finalizedAt}${number ? `, with number ${quote(number)}` : ""}.`;
  if (number === "auto") return "A draft: finalize_document gives it its number and locks it.";
  return number && `A draft with number ${quote(number)}: finalize_document locks it.`;
}

/** The first line has a fixed form: the view reads the id from it where a host drops `structuredContent`. */
export function summaryLines(summary: Summary): string[] {
  const { adjustments, findings, url, view_url: viewUrl } = summary;
  // A protected file's pages cannot be counted until it is opened.
  const size = `${summary.page_count > 0 ? `${plural(summary.page_count, "page")}, ` : ""}${fileSize(summary.size_bytes)}`;
  const expiring = url.startsWith("file:") ? viewUrl && "The browser link expires" : "Links expire";
  const lines = [
    `document_id: ${summary.document_id}, revision ${summary.revision}`,
    `${quote(summary.filename, 100)}: ${size}${summary.imported ? "" : `; ${describeFormat(summary.format)}`}`,
    summary.needs_password &&
      "It opens only with a password, which the view asks the person for. Tools that look inside need it as password.",
    summary.signed && "It has a digital signature, which Galley does not verify.",
    summary.field_count &&
      `It has ${plural(summary.field_count, "form field")}: read_pdf with as: "fields" lists them.`,
    ...totalsLines(summary.totals),
    statusLine(summary),
    summary.standards?.length && `Standards: ${summary.standards.join(", ")}`,
    `PDF: ${url}`,
    summary.xml_url && `XML: ${summary.xml_url}`,
    viewUrl && `See and adjust it in a browser (private): ${viewUrl}`,
    expiring && `${expiring} at ${summary.expires_at}; the document is kept.`,
    adjustments.length > 0 && `The person's adjustments, which revisions keep: ${adjustments.join("; ")}`,
    summary.edits?.length && `Edits in effect: ${summary.edits.join("; ")}`,
    ...summary.notes,
    ...invoiceLines(summary.received_invoice, true),
    ...(summary.imported ? [] : findingsLines(findings)),
  ];
  return lines.filter((line) => typeof line === "string");
}
