import { heap, pdfium, scratch, scratchInt } from "./pdfium.ts";

const [IMAGE, FORM] = [3, 5];

/** All that a page draws, with what its form objects hold. */
export function* drawnObjects(page: number): Generator<number> {
  function* withChildren(object: number): Generator<number> {
    yield object;
    if (pdfium.FPDFPageObj_GetType(object) !== FORM) return;
    const count = pdfium.FPDFFormObj_CountObjects(object);
    for (let index = 0; index < count; index++) yield* withChildren(pdfium.FPDFFormObj_GetObject(object, index));
  }
  const count = pdfium.FPDFPage_CountObjects(page);
  for (let index = 0; index < count; index++) yield* withChildren(pdfium.FPDFPage_GetObject(page, index));
}

/** Undefined for any other object. It decodes nothing. */
export function asImage(object: number): { width: number; height: number; filter: string } | undefined {
  if (pdfium.FPDFPageObj_GetType(object) !== IMAGE) return undefined;
  const lastFilter = pdfium.FPDFImageObj_GetImageFilterCount(object) - 1;
  const length = lastFilter < 0 ? 0 : pdfium.FPDFImageObj_GetImageFilter(object, lastFilter, scratch, 64);
  const filter = length > 0 && length <= 64 ? heap.UTF8ToString(scratch) : "";
  if (!pdfium.FPDFImageObj_GetImagePixelSize(object, scratch, scratch + 4)) return undefined;
  return { width: scratchInt(0), height: scratchInt(1), filter };
}
