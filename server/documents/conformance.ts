// The standards that a document was asked to meet, and those that it then does.
import { invalid } from "../../shared/errors.ts";
import { STANDARD_NAMES } from "../../shared/standards.ts";
import { quote } from "../../shared/wording.ts";
import type { Conformance } from "../print/job.ts";
import type { FrozenTemplate } from "../templates/template.ts";
import type { Choices, Composition, Revision } from "./revision.ts";
import type { Services } from "./services.ts";
import type { Workbench } from "./workbench.ts";

export function bills(template: Pick<FrozenTemplate, "kind"> | undefined): boolean {
  return template?.kind === "invoice" || template?.kind === "credit-note";
}

export function assertBills(template: Pick<FrozenTemplate, "kind" | "name"> | undefined): void {
  if (bills(template)) return;
  throw invalid(
    `e_invoice: it needs the invoice or credit-note template, or a copy of one, because the XML is made from their data. ${template ? `This is ${quote(template.name)}` : "This document has no template"}. Use one of those, or unset e_invoice.`,
  );
}

export async function conformanceOf(
  { pdfa = false, accessible = false, e_invoice: kind }: Choices,
  { eInvoice }: Composition,
  bench: Workbench,
): Promise<Conformance | undefined> {
  if (!kind && !pdfa && !accessible) return undefined;
  const xml = eInvoice?.embedded && (await bench.readText(eInvoice.embedded));
  const level = kind === "xrechnung" ? "XRECHNUNG" : "EN 16931";
  return { pdfa: pdfa || kind !== undefined, accessible, invoice: xml ? { xml, level } : undefined };
}

export async function assertPagesAgree(
  { workers }: Services,
  { eInvoice, totals }: Composition,
  pdf: Uint8Array,
): Promise<void> {
  if (!eInvoice || !totals) return;
  const fault = await workers.run("contradictionIn", { pdf, due: totals.due, iban: eInvoice.iban });
  if (!fault) return;
  throw invalid(
    `e_invoice: ${fault}, and an e-invoice's page must agree with its XML. Have the template print it from the data, as {{> builtin-sums}} and {{> builtin-payment}} do, or unset e_invoice.`,
  );
}

export function standardsOf({ recipe }: Revision): string[] | undefined {
  const { pdfa, accessible, e_invoice: kind } = recipe?.choices ?? {};
  const issued = recipe?.composition.eInvoice?.embedded ? kind : undefined;
  const names = [
    issued && STANDARD_NAMES[issued],
    issued === "peppol" && STANDARD_NAMES["factur-x"],
    (pdfa || kind) && "PDF/A-3b",
    accessible && "PDF/UA-1",
  ].flatMap((name) => name || []);
  return names.length > 0 ? names : undefined;
}

export function eInvoiceNotes({ recipe }: Revision): string[] {
  return recipe?.composition.eInvoice?.notes ?? [];
}

export function xmlFilename(pdfName: string): string {
  return `${pdfName.replace(/\.pdf$/i, "")}.xml`;
}

/** The XML that is sent by itself, if the revision has one. */
export function xmlOf({ recipe, filename }: Revision): { blob: string; filename: string } | undefined {
  const blob = recipe?.composition.eInvoice?.file;
  return blob ? { blob, filename: xmlFilename(filename) } : undefined;
}
