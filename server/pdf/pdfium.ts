import { invalid } from "../../shared/errors.ts";
import type { Size } from "../../shared/paper.ts";
import { heap, pdfium, scratch, scratchFloat, withMemory } from "./wasm.ts";

export { withDocument, withOwnDocument } from "./open-documents.ts";
export * from "./wasm.ts";

const LETTER: Size = { width: 612, height: 792 };

/** Undefined for a page that is too damaged to open. Pages are numbered from 1. */
export function withReadablePage<Result>(
  document: number,
  pageNumber: number,
  use: (page: number) => Result,
): Result | undefined {
  const page = pdfium.FPDF_LoadPage(document, pageNumber - 1);
  if (!page) return undefined;
  try {
    return use(page);
  } finally {
    pdfium.FPDF_ClosePage(page);
  }
}

export function withPage<Result>(document: number, pageNumber: number, use: (page: number) => Result): Result {
  const used = withReadablePage(document, pageNumber, (page) => ({ result: use(page) }));
  if (!used) throw invalid(`Page ${pageNumber} is damaged and cannot be read.`);
  return used.result;
}

/** In points. A damaged page is given the size of the one before it. */
export function pageSizesOf(document: number): Size[] {
  let size = LETTER;
  return Array.from({ length: pdfium.FPDF_GetPageCount(document) }, (_, index) => {
    if (pdfium.FPDF_GetPageSizeByIndexF(document, index, scratch)) {
      size = { width: scratchFloat(0), height: scratchFloat(1) };
    }
    return size;
  });
}

/** For PDFium's getters that give the length when asked with no room, and then UTF-16. */
export function wideText(get: (pointer: number, bytes: number) => number): string {
  const bytes = get(0, 0);
  if (bytes <= 2) return "";
  return withMemory(bytes, (pointer) => {
    get(pointer, bytes);
    return Buffer.from(heap.HEAPU8.buffer, pointer, bytes - 2)
      .toString("utf16le")
      .toWellFormed();
  });
}

/** This build of PDFium has no JavaScript engine, so a form's scripts cannot run. */
export function withForm<Result>(document: number, use: (form: number) => Result): Result {
  const info = pdfium.PDFiumExt_OpenFormFillInfo();
  const form = pdfium.PDFiumExt_InitFormFillEnvironment(document, info);
  try {
    return use(form);
  } finally {
    pdfium.PDFiumExt_ExitFormFillEnvironment(form);
    pdfium.PDFiumExt_CloseFormFillInfo(info);
  }
}

/** The bytes of an open document, with what was changed in it. */
export function saveDocument(document: number): Uint8Array {
  const writer = pdfium.PDFiumExt_OpenFileWriter();
  try {
    pdfium.PDFiumExt_SaveAsCopy(document, writer);
    const size = pdfium.PDFiumExt_GetFileWriterSize(writer);
    return withMemory(size, (pointer) => {
      pdfium.PDFiumExt_GetFileWriterData(writer, pointer, size);
      return heap.HEAPU8.slice(pointer, pointer + size);
    });
  } finally {
    pdfium.PDFiumExt_CloseFileWriter(writer);
  }
}
