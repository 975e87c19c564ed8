// Reading a page's annotation dictionaries, widgets among them, through PDFium.
import type { Box } from "../../../shared/findings.ts";
import { shownBox } from "../page-text.ts";
import { pdfium, scratch, scratchFloat, wideText } from "../pdfium.ts";

export const WIDGET = 20;

function textFrom(read: (buffer: number, bytes: number) => number): string {
  return wideText(read).replace(/\r\n?/g, "\n");
}

export function entryOf(annot: number, key: string): string {
  return textFrom((buffer, bytes) => pdfium.FPDFAnnot_GetStringValue(annot, key, buffer, bytes));
}

export function boxOf(page: number, annot: number): Box {
  pdfium.FPDFAnnot_GetRect(annot, scratch);
  return shownBox(page, scratchFloat(0), scratchFloat(1), scratchFloat(2), scratchFloat(3));
}

/** Answers without reading the page's content, which is what takes the time. */
export function hasAnnot(document: number, pageNumber: number, isWanted: (subtype: number) => boolean): boolean {
  const count = pdfium.EPDFPage_GetAnnotCountRaw(document, pageNumber - 1);
  for (let index = 0; index < count; index++) {
    const annot = pdfium.EPDFPage_GetAnnotRaw(document, pageNumber - 1, index);
    if (!annot) continue;
    const subtype = pdfium.FPDFAnnot_GetSubtype(annot);
    pdfium.FPDFPage_CloseAnnot(annot);
    if (isWanted(subtype)) return true;
  }
  return false;
}

export function mapAnnots<Item>(page: number, read: (annot: number) => Item | undefined): Item[] {
  return Array.from({ length: pdfium.FPDFPage_GetAnnotCount(page) }).flatMap((_, index) => {
    const annot = pdfium.FPDFPage_GetAnnot(page, index);
    if (!annot) return [];
    try {
      return read(annot) ?? [];
    } finally {
      pdfium.FPDFPage_CloseAnnot(annot);
    }
  });
}
