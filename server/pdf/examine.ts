import { GalleyError, invalid } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Size } from "../../shared/paper.ts";
import type { ReceivedInvoice } from "../../shared/received-invoice.ts";
import { readInvoice } from "../received/received.ts";
import { pageSizesOf, pdfium, wideText, withDocument, withForm } from "./pdfium.ts";
import type { PdfAccess, PdfSource } from "./source.ts";

export interface PdfTraits {
  /** It does not open without one. */
  needsPassword?: boolean | undefined;
  isSigned?: boolean | undefined;
  fieldCount?: number | undefined;
  /** Never set for a file that needs a password, because traits are stored. */
  invoice?: ReceivedInvoice | undefined;
}

export interface Examined {
  /** In points, as the pages are shown. */
  pageSizes: Size[];
  traits: PdfTraits;
}

function sizesWithinLimit(document: number): Size[] {
  const count = pdfium.FPDF_GetPageCount(document);
  if (count === 0) throw invalid("The PDF has no pages.");
  if (count <= LIMITS.openedPages) return pageSizesOf(document);
  throw new GalleyError("too_large", `The PDF has ${count} pages; the limit is ${LIMITS.openedPages}. Split it.`);
}

/** Reads the pages' annotations without loading their content. */
function countFields(document: number): number {
  if (!pdfium.FPDF_GetFormType(document)) return 0;
  return withForm(document, (form) => {
    const names = new Set<string>();
    for (let page = pdfium.FPDF_GetPageCount(document) - 1; page >= 0; page--) {
      for (let index = pdfium.EPDFPage_GetAnnotCountRaw(document, page) - 1; index >= 0; index--) {
        const annotation = pdfium.EPDFPage_GetAnnotRaw(document, page, index);
        names.add(wideText((...room) => pdfium.FPDFAnnot_GetFormFieldName(form, annotation, ...room)));
        pdfium.FPDFPage_CloseAnnot(annotation);
      }
    }
    names.delete("");
    return names.size;
  });
}

/** PDFium also counts signature fields that nobody has signed. */
function isSigned(document: number): boolean {
  return Array.from({ length: pdfium.FPDF_GetSignatureCount(document) }, (_, index) =>
    pdfium.FPDFSignatureObj_GetContents(pdfium.FPDF_GetSignatureObject(document, index), 0, 0),
  ).some((bytes) => bytes > 0);
}

function needsPassword(pdf: PdfSource): boolean {
  try {
    return withDocument(pdf, () => false);
  } catch (error) {
    if (error instanceof GalleyError && error.code === "password") return true;
    throw error;
  }
}

export function measurePages({ pdf, password }: PdfAccess): Size[] {
  return withDocument(pdf, sizesWithinLimit, password);
}

export async function examinePdf({ pdf, password }: PdfAccess): Promise<Examined> {
  const isLocked = Boolean(password) && needsPassword(pdf);
  const { pageSizes, traits } = withDocument(
    pdf,
    (document) => ({
      pageSizes: sizesWithinLimit(document),
      traits: { needsPassword: isLocked, isSigned: isSigned(document), fieldCount: countFields(document) },
    }),
    password,
  );
  return { pageSizes, traits: { ...traits, invoice: isLocked ? undefined : await readInvoice({ pdf, password }) } };
}
