import { bottomOf, intersection, rightOf, union } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { contrast } from "./colour.ts";
import type { Rgb } from "./content.ts";
import { type Pixels, pixelsOfRegion } from "./draw.ts";
import { readObjects } from "./page-objects.ts";
import { pdfium, withPage } from "./pdfium.ts";

/** Enough for a letter's stem to fill a pixel, within a bound on the pixels drawn. */
const ZOOM = 2;
const MAX_PIXELS = 2_500_000;
/** Past this, text is plainly visible and the rest of its box need not be read. */
const CLEAR_CONTRAST = 3;

function colourAt({ rgba }: Pixels, offset: number): Rgb {
  return [rgba[offset] ?? 0, rgba[offset + 1] ?? 0, rgba[offset + 2] ?? 0];
}

/**
 * How strongly text shows in each box: the greatest contrast between the page and the page without its text.
 * It is the truth where shapes alone cannot tell, as with pictures, gradients, masks and see-through layers.
 */
export function inkContrasts(document: number, pageNumber: number, boxes: Box[]): number[] {
  if (boxes.length === 0) return [];
  return withPage(document, pageNumber, (page) => {
    const sheet = { x: 0, y: 0, width: pdfium.FPDF_GetPageWidthF(page), height: pdfium.FPDF_GetPageHeightF(page) };
    const region = intersection(boxes.reduce(union), sheet);
    const zoom = Math.min(ZOOM, Math.sqrt(MAX_PIXELS / (region.width * region.height)));
    const printed = pixelsOfRegion(page, region, zoom);
    for (const { handle } of readObjects(page).texts) pdfium.FPDFPageObj_SetIsActive(handle, false);
    const bare = pixelsOfRegion(page, region, zoom);

    const toPixels = (points: number, limit: number): number => Math.max(0, Math.min(limit, Math.round(points * zoom)));
    return boxes.map((box) => {
      const [left, right] = [toPixels(box.x - region.x, bare.width), toPixels(rightOf(box) - region.x, bare.width)];
      const bottom = toPixels(bottomOf(box) - region.y, bare.height);
      let best = 1;
      for (let y = toPixels(box.y - region.y, bare.height); y < bottom && best < CLEAR_CONTRAST; y++) {
        for (let offset = (y * bare.width + left) * 4; offset < (y * bare.width + right) * 4; offset += 4) {
          best = Math.max(best, contrast(colourAt(printed, offset), colourAt(bare, offset)));
        }
      }
      return best;
    });
  });
}
