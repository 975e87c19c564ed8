import type { Summary } from "../../shared/summary.ts";
import { describeChanges } from "./changes.ts";
import { eInvoiceNotes, standardsOf } from "./conformance.ts";
import { linkTerms } from "./links.ts";
import type { Found } from "./lookup.ts";
import type { Caller, Services } from "./services.ts";

export async function summarize({ links }: Services, caller: Caller, found: Found, pdf?: Uint8Array): Promise<Summary> {
  const { key, revision } = found;
  const terms = linkTerms(caller);
  return {
    document_id: key.id,
    revision: revision.number,
    filename: revision.filename,
    url: await links.pdfUrl(found, terms, pdf),
    expires_at: terms.expiry.toISOString(),
    ...(caller.showsViews ? {} : { view_url: await links.viewUrl(found, terms) }),
    xml_url: await links.xmlUrl(found, terms),
    standards: standardsOf(revision),
    received_invoice: revision.recipe ? undefined : revision.traits?.invoice,
    page_count: revision.pageCount,
    size_bytes: revision.sizeBytes,
    duration_ms: revision.durationMs,
    format: revision.format,
    findings: revision.findings,
    adjustments: [...describeChanges(revision.adjusted, revision), ...(revision.data?.adjustments ?? [])],
    notes: [...revision.notes, ...eInvoiceNotes(revision), ...(revision.edits?.lossNotes ?? [])],
    edits: revision.edits?.latest,
    imported: revision.recipe ? undefined : true,
    needs_password: revision.traits?.needsPassword || undefined,
    signed: revision.traits?.isSigned || undefined,
    field_count: revision.traits?.fieldCount || undefined,
    template_id: revision.templateId,
    has_data: revision.data && true,
    totals: revision.totals,
    number: revision.documentNumber,
    finalized_at: revision.finalizedAt,
  };
}
