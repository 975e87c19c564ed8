import type { Box } from "../../shared/findings.ts";
import type { Size } from "../../shared/paper.ts";
import { heap, pdfium, withDocument, withPage } from "./pdfium.ts";

const WITH_ANNOTATIONS = 0x01;
const RGBA_ORDER = 0x10;
const WHITE = 0xffffffff;
const MAX_SIDE_PIXELS = 4000;

export interface Pixels extends Size {
  rgba: Uint8Array;
}

export interface DrawRequest {
  pdf: Uint8Array;
  pages: number[];
  width: number;
  encoding: "jpeg" | "png";
}

export interface Picture {
  page: number;
  base64: string;
}

/** Draws a part of the page, given in points, at so many pixels to the point. */
export function pixelsOfRegion(page: number, region: Box, zoom: number): Pixels {
  const inPixels = (points: number): number => Math.round(points * zoom);
  const [width, height] = [Math.max(1, inPixels(region.width)), Math.max(1, inPixels(region.height))];
  const whole = [inPixels(pdfium.FPDF_GetPageWidthF(page)), inPixels(pdfium.FPDF_GetPageHeightF(page))] as const;
  const bitmap = pdfium.FPDFBitmap_Create(width, height, 0);
  try {
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    const flags = WITH_ANNOTATIONS | RGBA_ORDER;
    pdfium.FPDF_RenderPageBitmap(bitmap, page, -inPixels(region.x), -inPixels(region.y), ...whole, 0, flags);
    const start = pdfium.FPDFBitmap_GetBuffer(bitmap);
    return { width, height, rgba: heap.HEAPU8.slice(start, start + width * height * 4) };
  } finally {
    pdfium.FPDFBitmap_Destroy(bitmap);
  }
}

export function pixelsOf(page: number, wantedWidth: number): Pixels {
  const sheet = { x: 0, y: 0, width: pdfium.FPDF_GetPageWidthF(page), height: pdfium.FPDF_GetPageHeightF(page) };
  return pixelsOfRegion(page, sheet, Math.min(wantedWidth / sheet.width, MAX_SIDE_PIXELS / sheet.height));
}

export async function drawPages({ pdf, pages, width, encoding }: DrawRequest): Promise<Picture[]> {
  const { default: sharp } = await import("sharp");
  const drawn = withDocument(pdf, (document) =>
    pages.map((page) => ({ page, ...withPage(document, page, (handle) => pixelsOf(handle, width)) })),
  );
  return Promise.all(
    drawn.map(async ({ page, rgba, ...size }) => {
      const image = sharp(rgba, { raw: { ...size, channels: 4 } }).removeAlpha();
      const encoded = await (encoding === "png" ? image.png() : image.jpeg({ quality: 80 })).toBuffer();
      return { page, base64: encoded.toString("base64") };
    }),
  );
}
