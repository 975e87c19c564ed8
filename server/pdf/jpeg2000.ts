// PDFium halves a JPEG 2000 image for as long as it stays larger than the bitmap that it is drawn into. That blurs a
// part of a zoomed page, and leaves the image out if its encoder allowed for fewer halvings.
import { asImage, drawnObjects } from "./drawn-objects.ts";
import { heap, pdfium, withMemory } from "./pdfium.ts";

const CODESTREAM = Buffer.from("ff4fff51", "hex");
const CODING_STYLE = Buffer.from("ff52", "hex");
const LEVELS_OFFSET = 9;

function halvingsAllowed(image: number): number {
  const size = pdfium.FPDFImageObj_GetImageDataRaw(image, 0, 0);
  return withMemory(size + 1, (pointer) => {
    pdfium.FPDFImageObj_GetImageDataRaw(image, pointer, size);
    const data = Buffer.from(heap.HEAPU8.buffer, pointer, size);
    const start = data.indexOf(CODESTREAM);
    const style = start < 0 ? -1 : data.indexOf(CODING_STYLE, start);
    return style < 0 ? 0 : (data[style + LEVELS_OFFSET] ?? 0);
  });
}

/** How wide a bitmap must be for the page's images to show properly, when the whole page would have `pagePixels`. */
export function leastBitmapWidth(page: number, pagePixels: number): number {
  let least = 0;
  for (const object of drawnObjects(page)) {
    const image = asImage(object);
    if (image?.filter !== "JPXDecode") continue;
    const toShow = Math.floor(image.width / 2 ** (halvingsAllowed(object) + 1)) + 1;
    least = Math.max(least, toShow, Math.min(image.width, pagePixels));
  }
  return least;
}
