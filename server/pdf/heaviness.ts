// Whether PDF.js, which the view must run on its main thread, would take too long over a page.
import { heap, pdfium, scratch, scratchInt } from "./pdfium.ts";

const [PATH, IMAGE, FORM] = [2, 3, 5];

/** How much of each thing makes a page heavy on its own. Their shares add up. */
const HEAVY = { objects: 20_000, segments: 200_000, pixels: 4_000_000 };
const HEAVY_PIXELS: Record<string, number> = { JPXDecode: 250_000, JBIG2Decode: 1_000_000 };

function imageWeight(image: number): number {
  const lastFilter = pdfium.FPDFImageObj_GetImageFilterCount(image) - 1;
  const length = lastFilter < 0 ? 0 : pdfium.FPDFImageObj_GetImageFilter(image, lastFilter, scratch, 64);
  const filter = length > 0 && length <= 64 ? heap.UTF8ToString(scratch) : "";
  if (!pdfium.FPDFImageObj_GetImagePixelSize(image, scratch, scratch + 4)) return 0;
  return (scratchInt(0) * scratchInt(1)) / (HEAVY_PIXELS[filter] ?? HEAVY.pixels);
}

function weightOfAll(count: number, objectAt: (index: number) => number): number {
  let weight = count / HEAVY.objects;
  for (let index = 0; index < count && weight < 1; index++) weight += weightOf(objectAt(index));
  return weight;
}

function weightOf(object: number): number {
  const type = pdfium.FPDFPageObj_GetType(object);
  if (type === PATH) return pdfium.FPDFPath_CountSegments(object) / HEAVY.segments;
  if (type === IMAGE) return imageWeight(object);
  if (type !== FORM) return 0;
  return weightOfAll(pdfium.FPDFFormObj_CountObjects(object), (index) => pdfium.FPDFFormObj_GetObject(object, index));
}

/** Decodes no image. */
export function isHeavy(page: number): boolean {
  return weightOfAll(pdfium.FPDFPage_CountObjects(page), (index) => pdfium.FPDFPage_GetObject(page, index)) >= 1;
}
