import type { Size } from "../../shared/paper.ts";
import { pageSizesOf, pdfium, withDocument } from "./pdfium.ts";

export interface PdfTraits {
  /** It does not open without one. */
  needsPassword?: boolean | undefined;
  isSigned?: boolean | undefined;
  fieldCount?: number | undefined;
}

export interface Examined {
  /** In points, as the pages are shown. */
  pageSizes: Size[];
  traits: PdfTraits;
}

export function examinePdf({ pdf, password }: { pdf: Uint8Array; password?: string | undefined }): Examined {
  return withDocument(
    pdf,
    (document) => ({
      pageSizes: pageSizesOf(document),
      traits: { needsPassword: Boolean(password), isSigned: pdfium.FPDF_GetSignatureCount(document) > 0 },
    }),
    password,
  );
}
