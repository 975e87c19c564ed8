// The standards that a file says it meets, and why an edit would make each claim false.
import type { PDFDocument } from "@cantoo/pdf-lib";
import { parseColor } from "../colors.ts";
import type { FileOperation } from "../edit.ts";
import { readXmp, withoutProperties } from "./xmp.ts";

export interface Standard {
  name: string;
  /** The argument of render_pdf that asks for it. */
  argument: string;
  /** Of the XMP properties that make the claim. */
  namespace: RegExp;
  /** Undefined if the claim stays true. */
  objection(operation: FileOperation, document: PDFDocument): string | undefined;
}

/** A wider line, or a darker highlight, can blot out a figure. */
const WIDEST_LINE = 4;
const DARKEST_HIGHLIGHT = 0.3;

function isArchivePart(document: PDFDocument, part: number): boolean {
  return new RegExp(`pdfaid:part(?:\\s*=\\s*["']|>)\\s*${part}`).test(readXmp(document));
}

export const ARCHIVAL: Standard = {
  name: "PDF/A",
  argument: "pdfa",
  namespace: /aiim\.org\/pdfa\/ns\/id/,
  objection({ type }, document) {
    if (type === "encrypt") return "PDF/A allows no password";
    if (type === "append") return "Galley cannot vouch for the fonts and colours of another file";
    if (type === "fill" || type === "flatten") return "Galley cannot vouch for the fonts and colours of a form";
    if (type === "metadata") return isArchivePart(document, 4) ? "PDF/A-4 allows no such properties" : undefined;
    const drawsNothing = type.endsWith("_pages") || type === "decrypt" || type === "remove_annotation";
    return drawsNothing || !isArchivePart(document, 1) ? undefined : "PDF/A-1 allows no transparency, which marks use";
  },
};

const ACCESSIBLE: Standard = {
  name: "PDF/UA (accessible)",
  argument: "accessible",
  namespace: /aiim\.org\/pdfua\/ns\/id/,
  objection(operation) {
    const { type } = operation;
    if (type === "metadata")
      return operation.title?.replace(/[\s\p{Cc}]/gu, "") === "" ? "it must have a title" : undefined;
    if (["rotate_pages", "encrypt", "decrypt", "watermark", "remove_annotation"].includes(type)) return undefined;
    return type.endsWith("_pages")
      ? "its headings and reading order would no longer fit its pages"
      : "what is added would have no tags for a screen reader";
  },
};

function isDark(color: string | undefined): boolean {
  const [red, green, blue] = parseColor(color ?? "white");
  return 0.3 * red + 0.59 * green + 0.11 * blue < DARKEST_HIGHLIGHT;
}

function mayHideOrAmend(operation: FileOperation): boolean {
  if (["free_text", "image", "strikeout", "fill", "flatten"].includes(operation.type)) return true;
  if (operation.type === "highlight" || operation.type === "update_annotation") return isDark(operation.color);
  if ("fill" in operation && operation.fill) return true;
  return "line_width" in operation && (operation.line_width ?? 0) > WIDEST_LINE;
}

export const E_INVOICE: Standard = {
  name: "a Factur-X or ZUGFeRD e-invoice",
  argument: "e_invoice",
  namespace: /^urn:(?:factur-x|zugferd|ferd):/i,
  objection(operation, document) {
    if (operation.type === "delete_pages" || operation.type === "extract_pages")
      return "its pages would lose some of what its XML states";
    if (mayHideOrAmend(operation))
      return "it could hide or seem to change what its XML states (a note, a stamp or a light highlight cannot)";
    return ARCHIVAL.objection(operation, document);
  },
};

export function claimsOf(document: PDFDocument): Standard[] {
  const xmp = readXmp(document);
  return [E_INVOICE, ARCHIVAL, ACCESSIBLE].filter(({ namespace }) => withoutProperties(xmp, namespace) !== xmp);
}
