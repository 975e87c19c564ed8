// An edit never leaves a false claim to a standard: it is refused, or made in a copy that drops the claim.
import type { PDFDocument, PDFObject } from "@cantoo/pdf-lib";
import { invalid } from "../../../shared/errors.ts";
import type { Edit, EditRequest } from "../edit.ts";
import { claimsOf, E_INVOICE, type Standard } from "./claims.ts";
import { asDict, dictAt, listAt, put, setTree, textAt, treeEntries } from "./objects.ts";
import { readXmp, withoutProperties, writeXmp } from "./xmp.ts";

const INVOICE_XML = /^(?:factur-x|xrechnung|zugferd-invoice)\.xml$/i;

interface Breach {
  standard: Standard;
  edit: Edit;
  reason: string;
}

/** The first edit that breaks each standard. An annotation that a later edit removes breaks none. */
function breachesOf(document: PDFDocument, edits: Edit[]): Breach[] {
  const removed = new Set(edits.map(({ operation }) => operation.type === "remove_annotation" && operation.id));
  const lasting = edits.filter(({ id, operation }) => !removed.has("id" in operation ? operation.id : id));
  return claimsOf(document).flatMap((standard) => {
    for (const edit of lasting) {
      const reason = standard.objection(edit.operation, document);
      if (reason) return [{ standard, edit, reason }];
    }
    return [];
  });
}

function refusalOf(breaches: Breach[], { edit, standard, reason }: Breach, request: EditRequest): string {
  const flags = breaches.map((breach) => `\`${breach.standard.argument}\``).join(" and ");
  if (request.isReplay) {
    return `The document cannot be ${standard.name} with the edit of revision ${edit.revision} (${edit.description}): ${reason}. Nothing was changed. Undo that edit with edit_pdf first, or leave ${flags} off.`;
  }
  const switchOff = request.needsAnchors ? `, or first switch ${flags} off with render_pdf` : "";
  return `operations.${request.edits.indexOf(edit)}: the file is ${standard.name}, and ${edit.operation.type} would break that: ${reason}. Nothing was changed. Set as_copy: true to make the edit in a copy without that claim${switchOff}.`;
}

/** Accounting software finds the XML by its name, whatever the file claims. */
function detachInvoice({ catalog, context }: PDFDocument): void {
  const isInvoice = (file: PDFObject): boolean =>
    ["UF", "F"].some((key) => INVOICE_XML.test(textAt(asDict(context, file), key) ?? ""));
  const tree = dictAt(dictAt(catalog, "Names"), "EmbeddedFiles");
  const files = treeEntries(tree, "Names").filter(([, file]) => !isInvoice(file));
  setTree(tree, "Names", files);
  const associated = listAt(catalog, "AF").filter((file) => !isInvoice(file));
  put(catalog, { AF: associated.length > 0 ? associated : undefined });
}

/** Refuses edits that would break a standard, unless they are for a copy. Returns a note for each claim withdrawn. */
export function guardStandards(document: PDFDocument, request: EditRequest): string[] {
  const breaches = breachesOf(document, request.edits);
  if (breaches[0] && !request.isCopy) throw invalid(refusalOf(breaches, breaches[0], request));
  return breaches.map(({ standard, reason }) => {
    writeXmp(document, withoutProperties(readXmp(document), standard.namespace));
    if (standard !== E_INVOICE) return `The copy no longer claims to be ${standard.name}: ${reason}.`;
    detachInvoice(document);
    return `The copy no longer claims to be ${standard.name}, and has no XML. Send the original as the invoice.`;
  });
}
