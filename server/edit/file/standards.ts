// Which claims to a standard an edited file may keep: only those that its edits cannot have made false.
import type { PDFDocument } from "@cantoo/pdf-lib";
import type { FileOperation } from "../edit.ts";
import { readXmp, withoutProperties, writeXmp } from "./xmp.ts";

interface Standard {
  /** Of the XMP properties that make the claim. */
  namespace: RegExp;
  survives(operation: FileOperation): boolean;
  note: string;
}

const KEEPS_ALL_CONTENT = ["rotate_pages", "reorder_pages", "metadata", "remove_annotation", "decrypt"];

const STANDARDS: Standard[] = [
  {
    namespace: /aiim\.org\/pdfa\/ns\/id/,
    survives: ({ type }) => [...KEEPS_ALL_CONTENT, "delete_pages", "extract_pages"].includes(type),
    note: "The file no longer claims to be PDF/A, as this edit may break that standard. For an archive, use the earlier revision.",
  },
  {
    namespace: /aiim\.org\/pdfua\/ns\/id/,
    survives: (operation) =>
      operation.type === "metadata"
        ? operation.title?.trim() !== ""
        : ["rotate_pages", "encrypt", "decrypt"].includes(operation.type),
    note: "The file no longer claims to be PDF/UA (accessible), as this edit may break that standard.",
  },
  {
    namespace: /^urn:(?:factur-x|zugferd|ferd):/i,
    survives: ({ type }) => KEEPS_ALL_CONTENT.includes(type),
    note: "The file no longer claims to be a Factur-X or ZUGFeRD e-invoice, though its XML is still attached. Send the earlier revision as the invoice.",
  },
];

/** Returns a note for each claim that was taken out. */
export function withdrawClaims(document: PDFDocument, operations: FileOperation[]): string[] {
  let xmp = readXmp(document);
  const notes: string[] = [];
  for (const { namespace, survives, note } of STANDARDS) {
    const without = operations.every(survives) ? xmp : withoutProperties(xmp, namespace);
    if (without !== xmp) notes.push(note);
    xmp = without;
  }
  if (notes.length > 0) writeXmp(document, xmp);
  return notes;
}
