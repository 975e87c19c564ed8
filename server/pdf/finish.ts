import { fileSize } from "../../shared/wording.ts";
import type { Demands } from "../standards/conform.ts";
import type { Bookmark } from "./outline.ts";
import { heap, pdfium, saveDocument, withDocument, withMemory } from "./pdfium.ts";
import { type PlacedImage, placedImages } from "./placed-images.ts";

/** Below this a PDF has no image worth the time that shrinking takes. */
const SMALL_PDF_BYTES = 300_000;
const HEAVY_PDF_BYTES = 5_000_000;

export interface Finishing {
  pdf: Uint8Array;
  /** The headers and footers, printed as pages of their own. */
  overlay: Uint8Array | undefined;
  bookmarks: Bookmark[];
  language: string;
  /** Set if the file must meet a standard. */
  demands?: Demands | undefined;
}

async function rewrite(
  { pdf, overlay, bookmarks, language, demands }: Finishing,
  images: PlacedImage[],
): Promise<Uint8Array> {
  const { PDFDocument } = await import("@cantoo/pdf-lib");
  const document = await PDFDocument.load(pdf, { updateMetadata: false, parseSpeed: Infinity });
  if (overlay) await (await import("./stamp.ts")).stamp(document, overlay);
  if (bookmarks.length > 0) (await import("./outline.ts")).addOutline(document, bookmarks);
  await document.flush();
  if (images.length > 0) await (await import("./shrink-images.ts")).shrinkImages(document, images);
  if (demands) await (await import("../standards/conform.ts")).conform(document, demands, language);
  // Tags are thousands of small objects, which only object streams compress.
  return document.save({ useObjectStreams: demands?.accessible ?? false, objectsPerTick: Infinity });
}

function withLanguage(pdf: Uint8Array, language: string): Uint8Array {
  return withDocument(pdf, (document) => {
    const bytes = 2 * language.length + 2;
    withMemory(bytes, (text) => {
      heap.stringToUTF16(language, text, bytes);
      pdfium.FPDFCatalog_SetLanguage(document, text);
    });
    return saveDocument(document);
  });
}

function largeImagesOf(pdf: Uint8Array | undefined): PlacedImage[] {
  if (!pdf || pdf.length < SMALL_PDF_BYTES) return [];
  // Chromium leaves dictionaries uncompressed, so this spares a long text the reading of every page.
  return Buffer.from(pdf.buffer, pdf.byteOffset, pdf.length).includes("/Subtype /Image") ? placedImages(pdf) : [];
}

/** Adds what Chromium cannot: headers and footers, bookmarks, the language, smaller images, and standards. */
export async function finishPdf(finishing: Finishing): Promise<{ pdf: Uint8Array; notes: string[] }> {
  const images = [...largeImagesOf(finishing.pdf), ...largeImagesOf(finishing.overlay)];
  const needsRewrite = finishing.demands || finishing.overlay || finishing.bookmarks.length > 0 || images.length > 0;
  const rewritten = needsRewrite ? await rewrite(finishing, images) : finishing.pdf;
  const pdf = finishing.language && !finishing.demands ? withLanguage(rewritten, finishing.language) : rewritten;
  if (pdf.length <= HEAVY_PDF_BYTES) return { pdf, notes: [] };
  const [largest] = images;
  const culprit = largest
    ? ` Its largest image (${largest.pixels.width} × ${largest.pixels.height} px) is on page ${largest.page}.`
    : "";
  return { pdf, notes: [`At ${fileSize(pdf.length)}, the PDF may be too large to send by email.${culprit}`] };
}
