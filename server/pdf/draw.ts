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

export function pixelsOf(page: number, wantedWidth: number): Pixels {
  const aspect = pdfium.FPDF_GetPageHeightF(page) / pdfium.FPDF_GetPageWidthF(page);
  const width = Math.max(1, Math.round(Math.min(wantedWidth, MAX_SIDE_PIXELS / aspect)));
  const height = Math.max(1, Math.round(width * aspect));
  const bitmap = pdfium.FPDFBitmap_Create(width, height, 0);
  try {
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS | RGBA_ORDER);
    const start = pdfium.FPDFBitmap_GetBuffer(bitmap);
    return { width, height, rgba: heap.HEAPU8.slice(start, start + width * height * 4) };
  } finally {
    pdfium.FPDFBitmap_Destroy(bitmap);
  }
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
