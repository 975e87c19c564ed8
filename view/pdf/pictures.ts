import type { Box } from "../../shared/findings.ts";
import type { FormatChange } from "../../shared/format.ts";
import type { PageSizes } from "../../shared/tools/view.ts";
import { fromBase64 } from "../base64.ts";
import type { DocumentTools } from "../host/document-tools.ts";

export const MAX_PAGES = 3;
export const MIN_WIDTH = 50;
/** Wider pictures risk a host's limit on a result. */
export const MAX_WIDTH = 1200;

/** Pages as the server drew them, decoded and ready to show. */
export interface Pictures {
  revision: number;
  pageSizes: PageSizes;
  images: ReadonlyMap<number, HTMLCanvasElement>;
}

export interface PictureRequest {
  pages: readonly number[];
  pixelWidth: number;
  revision?: number;
  draft?: FormatChange;
  /** A part of the page, in points. */
  region?: Box;
  only_heavy?: boolean;
}

export async function fetchPictures(tools: DocumentTools, request: PictureRequest): Promise<Pictures> {
  const { pages, pixelWidth, ...edition } = request;
  const drawn = await tools.call("draw_pages", {
    ...edition,
    pages: pages.slice(0, MAX_PAGES),
    width: Math.max(MIN_WIDTH, Math.min(MAX_WIDTH, pixelWidth)),
  });
  const images = await Promise.all(
    drawn.pictures.map(async ({ page, data_url, heavy, damaged }) => {
      const image = await decode(data_url);
      image.toggleAttribute("data-heavy", heavy === true);
      image.toggleAttribute("data-damaged", damaged === true);
      return [page, image] as const;
    }),
  );
  return { revision: drawn.revision, pageSizes: drawn.page_sizes, images: new Map(images) };
}

/** Whether the server found the page too slow for PDF.js on the main thread. */
export function isHeavy(picture: HTMLCanvasElement): boolean {
  return picture.hasAttribute("data-heavy");
}

/** A picture can stand in one place only, so a second place gets a copy. */
export function copyOf(source: ImageBitmap | HTMLCanvasElement): HTMLCanvasElement {
  const { width, height } = source;
  const canvas = Object.assign(document.createElement("canvas"), { className: "picture", width, height });
  canvas.getContext("2d")?.drawImage(source, 0, 0);
  return canvas;
}

/** Not an `<img>`, because some hosts forbid images even from data: URLs. */
async function decode(dataUrl: string): Promise<HTMLCanvasElement> {
  const bitmap = await createImageBitmap(new Blob([fromBase64(dataUrl.slice(dataUrl.indexOf(",") + 1))]));
  const canvas = copyOf(bitmap);
  bitmap.close();
  return canvas;
}
