import type { Size } from "../../shared/paper.ts";
import { readObjects } from "./page-objects.ts";
import { pdfium, withDocument, withPage } from "./pdfium.ts";

export interface PlacedImage {
  pixels: Size;
  /** The largest size that an image with these pixels is printed at, and where. */
  points: Size;
  page: number;
}

const LARGE_IMAGE_PIXELS = 100_000;

/** Large images, the one with the most pixels first. */
export function placedImages(pdf: Uint8Array): PlacedImage[] {
  const bySize = new Map<string, PlacedImage>();
  withDocument(pdf, (document) => {
    for (let page = 1; page <= pdfium.FPDF_GetPageCount(document); page++) {
      for (const { pixels, box } of withPage(document, page, readObjects).shapes) {
        if (!pixels || pixels.width * pixels.height < LARGE_IMAGE_PIXELS) continue;
        const key = `${pixels.width}x${pixels.height}`;
        const known = bySize.get(key)?.points;
        const isLarger = !known || Math.max(box.width, box.height) > Math.max(known.width, known.height);
        if (isLarger) bySize.set(key, { pixels, points: box, page });
      }
    }
  });
  return [...bySize.values()].sort((a, b) => b.pixels.width * b.pixels.height - a.pixels.width * a.pixels.height);
}
