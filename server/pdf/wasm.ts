// PDFium's WebAssembly module and its memory.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import { lendCjkFont } from "./system-fonts.ts";

const wasm = await readFile(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm"));

const wrapped = await init({ wasmBinary: new Uint8Array(wasm).buffer });

/** These take only numbers and run for every glyph. The package's wrapper would cost more than they do. */
const HOT_GETTER = /^FPDF(?:Text|TextObj|PageObj|Page|Path|FormObj|ClipPath|PathSegment)_(?:Get|Count|IsGenerated)/;
const unwrapped = Object.entries(wrapped.pdfium.wasmExports).filter(([name]) => HOT_GETTER.test(name));

export const pdfium: WrappedPdfiumModule = { ...wrapped, ...Object.fromEntries(unwrapped) };
pdfium.PDFiumExt_Init();
lendCjkFont(pdfium);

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
