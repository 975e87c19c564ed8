// Whether PDF.js, which the view must run on its main thread, would take too long over a page.
import { asImage, drawnObjects } from "./drawn-objects.ts";
import { pdfium } from "./pdfium.ts";

const PATH = 2;

/** How much of each thing makes a page heavy on its own. Their shares add up. */
const HEAVY = { objects: 20_000, segments: 200_000, pixels: 4_000_000 };
const HEAVY_PIXELS: Record<string, number> = { JPXDecode: 250_000, JBIG2Decode: 1_000_000 };

function weightOf(object: number): number {
  if (pdfium.FPDFPageObj_GetType(object) === PATH) return pdfium.FPDFPath_CountSegments(object) / HEAVY.segments;
  const image = asImage(object);
  return image ? (image.width * image.height) / (HEAVY_PIXELS[image.filter] ?? HEAVY.pixels) : 0;
}

export function isHeavy(page: number): boolean {
  let weight = 0;
  for (const object of drawnObjects(page)) {
    weight += 1 / HEAVY.objects + weightOf(object);
    if (weight >= 1) return true;
  }
  return false;
}
