// Finds the XML of an e-invoice in a PDF. Every opened PDF comes through here, so it loads no parser.
import { readFileSync, statSync } from "node:fs";
import { constants, inflateSync } from "node:zlib";
import { heap, pdfium, scratch, scratchInt, wideText, withDocument, withMemory } from "../pdf/pdfium.ts";
import type { PdfAccess, PdfSource } from "../pdf/source.ts";
import { type Attachment, type Carried, CLAIM, invoicesAmong, MOST_XML_FILES, xmlFirst } from "./candidates.ts";

/** A larger file is not searched for what its list of attachments leaves out. */
const SEARCHED_BYTES = 8 * 2 ** 20;
const XMP_BYTES = 2 ** 20;
const MOST_XMP_PACKETS = 50;

function contentOf(attachment: number): Uint8Array {
  if (!pdfium.FPDFAttachment_GetFile(attachment, 0, 0, scratch)) return new Uint8Array();
  const size = scratchInt(0);
  return withMemory(size + 1, (pointer) => {
    pdfium.FPDFAttachment_GetFile(attachment, pointer, size, scratch);
    return heap.HEAPU8.slice(pointer, pointer + size);
  });
}

function listedInvoices(document: number): Attachment[] {
  const listed = Array.from({ length: pdfium.FPDFDoc_GetAttachmentCount(document) }, (_, index) =>
    pdfium.FPDFDoc_GetAttachment(document, index),
  ).flatMap((handle) =>
    handle ? { name: wideText((...room) => pdfium.FPDFAttachment_GetName(handle, ...room)), handle } : [],
  );
  return invoicesAmong(
    xmlFirst(listed)
      .slice(0, MOST_XML_FILES)
      .map(({ name, handle }) => ({ name, bytes: contentOf(handle) })),
  );
}

function searchableBytes(pdf: PdfSource): Buffer | undefined {
  if (("path" in pdf ? statSync(pdf.path).size : pdf.length) > SEARCHED_BYTES) return undefined;
  return "path" in pdf ? readFileSync(pdf.path) : Buffer.from(pdf.buffer, pdf.byteOffset, pdf.length);
}

/** The stream that follows a place in its dictionary. */
function streamAfter(file: Buffer, place: number): string {
  const keyword = file.indexOf("stream", place);
  const start = file.indexOf("\n", keyword) + 1;
  const data = file.subarray(start, start + XMP_BYTES);
  try {
    return inflateSync(data, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: XMP_BYTES }).toString("latin1");
  } catch {
    return data.toString("latin1", 0, data.indexOf("endstream"));
  }
}

/**
 * PDFium tells neither a file's XMP nor its associated files, and parsing every PDF for them would be slow.
 * Both are streams, whose dictionaries are never compressed or encrypted, so their traces can be looked for.
 */
function hasTraces(file: Buffer): boolean {
  if (file.includes("#2Fxml") || file.includes("#2fxml") || file.includes("/AFRelationship")) return true;
  let place = file.indexOf("/XML");
  for (let packet = 0; place >= 0 && packet < MOST_XMP_PACKETS; packet++) {
    if (CLAIM.test(streamAfter(file, place))) return true;
    place = file.indexOf("/XML", place + 1);
  }
  return false;
}

export async function findCarried({ pdf, password }: PdfAccess): Promise<Carried> {
  const attachments = withDocument(pdf, listedInvoices, password);
  const file = attachments.length === 0 && searchableBytes(pdf);
  if (!file || !hasTraces(file)) return { attachments, isClaimed: false };
  return (await import("./associated-files.ts")).readAssociated(file, password);
}
