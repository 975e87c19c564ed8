import { POINTS_PER_PIXEL } from "../../shared/lengths.ts";
import type { Size } from "../../shared/paper.ts";
import type { Anchor } from "./content.ts";
import { pdfium, scratch, scratchFloat } from "./pdfium.ts";

/** Chromium writes a named destination for each linked element. It ignores the margins and the scale in doing so. */
export function findAnchor(document: number, name: string, pageSizes: Size[]): Anchor | undefined {
  const destination = pdfium.FPDF_GetNamedDestByName(document, name);
  const index = destination ? pdfium.FPDFDest_GetDestPageIndex(document, destination) : -1;
  const size = pageSizes[index];
  if (!size) return undefined;
  pdfium.FPDFDest_GetLocationInPage(
    destination,
    scratch,
    scratch + 4,
    scratch + 8,
    scratch + 12,
    scratch + 16,
    scratch + 20,
  );
  return {
    page: index + 1,
    x: scratchFloat(3) / POINTS_PER_PIXEL,
    y: (size.height - scratchFloat(4)) / POINTS_PER_PIXEL,
  };
}
