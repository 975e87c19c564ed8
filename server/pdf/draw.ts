import type { Box } from "../../shared/findings.ts";
import type { Size } from "../../shared/paper.ts";
import { encodeCompactly, encodeWithin } from "./encode.ts";
import { isHeavy } from "./heaviness.ts";
import { leastBitmapWidth } from "./jpeg2000.ts";
import { heap, pdfium, withDocument, withForm, withReadablePage } from "./pdfium.ts";
import type { PdfAccess } from "./source.ts";

const WITH_ANNOTATIONS = 0x01;
const RGBA_ORDER = 0x10;
const WHITE = 0xffffffff;
const MAX_SIDE_PIXELS = 4000;
const MAX_BITMAP_WIDTH = 8000;

export interface Pixels extends Size {
  rgba: Uint8Array;
}

export interface DrawRequest extends PdfAccess {
  pages: number[];
  width: number;
  region?: Box | undefined;
  /** Leaves out the pages that are not heavy. */
  onlyHeavy?: boolean | undefined;
}

export interface Picture {
  page: number;
  mimeType: string;
  base64: string;
  damaged?: true | undefined;
}

export interface ViewPicture {
  page: number;
  data_url: string;
  heavy?: true | undefined;
  damaged?: true | undefined;
}

type Drawn = Pick<ViewPicture, "page" | "heavy" | "damaged"> & { pixels: Pixels };

const BLANK: Pixels = { width: 1, height: 1, rgba: new Uint8Array(4).fill(255) };

/** Draws a part of the page, given in points, at so many pixels to the point. Fields show only with their form. */
export function pixelsOfRegion(page: number, region: Box, zoom: number, form?: number): Pixels {
  const inPixels = (points: number): number => Math.round(points * zoom);
  const [width, height] = [Math.max(1, inPixels(region.width)), Math.max(1, inPixels(region.height))];
  const whole = [inPixels(pdfium.FPDF_GetPageWidthF(page)), inPixels(pdfium.FPDF_GetPageHeightF(page))] as const;
  const bitmap = pdfium.FPDFBitmap_Create(width, height, 0);
  try {
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    const flags = WITH_ANNOTATIONS | RGBA_ORDER;
    const place = [-inPixels(region.x), -inPixels(region.y), ...whole, 0, flags] as const;
    pdfium.FPDF_RenderPageBitmap(bitmap, page, ...place);
    if (form) pdfium.FPDF_FFLDraw(form, bitmap, page, ...place);
    const start = pdfium.FPDFBitmap_GetBuffer(bitmap);
    return { width, height, rgba: heap.HEAPU8.slice(start, start + width * height * 4) };
  } finally {
    pdfium.FPDFBitmap_Destroy(bitmap);
  }
}

function leftPart(pixels: Pixels, width: number): Pixels {
  if (width >= pixels.width) return pixels;
  const rgba = new Uint8Array(4 * width * pixels.height);
  for (let row = 0; row < pixels.height; row++) {
    rgba.set(pixels.rgba.subarray(4 * row * pixels.width, 4 * (row * pixels.width + width)), 4 * row * width);
  }
  return { width, height: pixels.height, rgba };
}

export function pixelsOf(page: number, wantedWidth: number, part?: Box, form?: number): Pixels {
  const sheet = { x: 0, y: 0, width: pdfium.FPDF_GetPageWidthF(page), height: pdfium.FPDF_GetPageHeightF(page) };
  const region = part ?? sheet;
  const zoom = Math.min(wantedWidth / region.width, MAX_SIDE_PIXELS / region.height);
  const leastWidth = Math.min(leastBitmapWidth(page, Math.round(sheet.width * zoom)), MAX_BITMAP_WIDTH);
  const drawn = pixelsOfRegion(page, { ...region, width: Math.max(region.width, leastWidth / zoom) }, zoom, form);
  return leftPart(drawn, Math.max(1, Math.round(region.width * zoom)));
}

/** The page with its form fields. Loading it into the form gives an appearance to each field that has none. */
export function pixelsWithFields(document: number, page: number, wantedWidth: number, part?: Box): Pixels {
  if (pdfium.FPDFPage_GetAnnotCount(page) === 0) return pixelsOf(page, wantedWidth, part);
  return withForm(document, (form) => {
    pdfium.FORM_OnAfterLoadPage(page, form);
    try {
      return pixelsOf(page, wantedWidth, part, form);
    } finally {
      pdfium.FORM_OnBeforeClosePage(page, form);
    }
  });
}

function draw({ pdf, password, pages, width, region, onlyHeavy }: DrawRequest): Drawn[] {
  const drawPage = (document: number, page: number): Drawn[] =>
    withReadablePage(document, page, (handle) => {
      const heavy = isHeavy(handle) || undefined;
      if (onlyHeavy && !heavy) return [];
      return [{ page, heavy, pixels: pixelsWithFields(document, handle, width, region) }];
    }) ?? [{ page, damaged: true, pixels: BLANK }];
  return withDocument(pdf, (document) => pages.flatMap((page) => drawPage(document, page)), password);
}

/** For the model: as many of the pages as fit in `characters`, and always the first, which shrinks if it must. */
export async function drawPages(request: DrawRequest & { characters: number }): Promise<Picture[]> {
  const pictures: Picture[] = [];
  let room = request.characters;
  for (const page of request.pages) {
    const [{ damaged, pixels }] = draw({ ...request, pages: [page] }) as [Drawn];
    const url = await encodeCompactly(pixels, request.characters);
    room -= url.length;
    if (room < 0) break;
    const [, mimeType = "", base64 = ""] = url.split(/^data:|;base64,/);
    pictures.push({ page, damaged, mimeType, base64 });
  }
  return pictures;
}

/** Together the pictures have at most `characters`. */
export function drawForView(request: DrawRequest & { characters: number }): Promise<ViewPicture[]> {
  const drawn = draw(request);
  return Promise.all(
    drawn.map(async ({ pixels, ...facts }) => ({
      ...facts,
      data_url: await encodeWithin(pixels, request.characters / drawn.length),
    })),
  );
}
