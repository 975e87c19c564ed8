import type { FormatChange } from "../../shared/format.ts";
import type { PageSizes } from "../../shared/tools/view.ts";
import type { DocumentTools } from "../host/document-tools.ts";

const MAX_PAGES = 3;
const MIN_WIDTH = 50;
/** Wider pictures risk a host's limit on a result, and PDF.js soon replaces them. */
const MAX_WIDTH = 1200;

/** Pages as the server drew them, decoded and ready to show. */
export interface Pictures {
  revision: number;
  pageSizes: PageSizes;
  images: ReadonlyMap<number, HTMLImageElement>;
}

export interface PictureRequest {
  pages: readonly number[];
  pixelWidth: number;
  revision?: number;
  draft?: FormatChange;
}

export async function fetchPictures(tools: DocumentTools, request: PictureRequest): Promise<Pictures> {
  const { pages, pixelWidth, ...edition } = request;
  const drawn = await tools.call("draw_pages", {
    ...edition,
    pages: pages.slice(0, MAX_PAGES),
    width: Math.max(MIN_WIDTH, Math.min(MAX_WIDTH, pixelWidth)),
  });
  const images = await Promise.all(
    drawn.pictures.map(async ({ page, data_url }) => [page, await loadImage(data_url)] as const),
  );
  return { revision: drawn.revision, pageSizes: drawn.page_sizes, images: new Map(images) };
}

/** Waits for `load`, because `decode()` stalls in a frame that the browser is not painting. */
function loadImage(src: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error("A picture could not be decoded"));
    Object.assign(image, { alt: "", decoding: "sync", draggable: false, src });
  });
}
