import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import { GalleyError, invalid } from "../../shared/errors.ts";
import type { Size } from "../../shared/paper.ts";

const wasm = await readFile(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm"));

const wrapped = await init({ wasmBinary: new Uint8Array(wasm).buffer });

/** These take only numbers and run for every glyph. The package's wrapper would cost more than they do. */
const HOT_GETTER = /^FPDF(?:Text|TextObj|PageObj|Page|Path|FormObj|ClipPath|PathSegment)_(?:Get|Count|IsGenerated)/;
const unwrapped = Object.entries(wrapped.pdfium.wasmExports).filter(([name]) => HOT_GETTER.test(name));

export const pdfium: WrappedPdfiumModule = { ...wrapped, ...Object.fromEntries(unwrapped) };
pdfium.PDFiumExt_Init();

/** The views are replaced when memory grows, so read them from here each time. */
export const heap = pdfium.pdfium;

/** Room for the few numbers that a call writes back. */
export const scratch = heap.wasmExports.malloc(64);

export function scratchFloat(index: number): number {
  return heap.HEAPF32[scratch / 4 + index] ?? 0;
}

export function scratchDouble(index: number): number {
  return heap.HEAPF64[scratch / 8 + index] ?? 0;
}

export function scratchInt(index: number): number {
  return heap.HEAPU32[scratch / 4 + index] ?? 0;
}

export function withMemory<Result>(bytes: number, use: (pointer: number) => Result): Result {
  const pointer = heap.wasmExports.malloc(bytes);
  if (!pointer) throw new Error(`PDFium could not allocate ${bytes} bytes`);
  try {
    return use(pointer);
  } finally {
    heap.wasmExports.free(pointer);
  }
}

const WRONG_PASSWORD = 4;

function openingError(password: string | undefined): GalleyError {
  if (pdfium.FPDF_GetLastError() !== WRONG_PASSWORD) return invalid("The PDF is damaged and cannot be opened.");
  return new GalleyError(
    "password",
    password ? "password: it is not this PDF's password." : "password: this PDF needs one.",
  );
}

export function withDocument<Result>(pdf: Uint8Array, use: (document: number) => Result, password?: string): Result {
  return withMemory(pdf.length, (pointer) => {
    heap.HEAPU8.set(pdf, pointer);
    const document = pdfium.FPDF_LoadMemDocument(pointer, pdf.length, password ?? "");
    if (!document) throw openingError(password);
    try {
      return use(document);
    } finally {
      pdfium.FPDF_CloseDocument(document);
    }
  });
}

/** Pages are numbered from 1. */
export function withPage<Result>(document: number, pageNumber: number, use: (page: number) => Result): Result {
  const page = pdfium.FPDF_LoadPage(document, pageNumber - 1);
  if (!page) throw new Error(`PDFium could not open page ${pageNumber}`);
  try {
    return use(page);
  } finally {
    pdfium.FPDF_ClosePage(page);
  }
}

/** In points. */
export function pageSizesOf(document: number): Size[] {
  return Array.from({ length: pdfium.FPDF_GetPageCount(document) }, (_, index) => {
    pdfium.FPDF_GetPageSizeByIndexF(document, index, scratch);
    return { width: scratchFloat(0), height: scratchFloat(1) };
  });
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
