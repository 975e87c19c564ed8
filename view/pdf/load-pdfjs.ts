import { runPacked } from "../packed.ts";

export type Pdfjs = typeof import("pdfjs-dist");

let loading: Promise<Pdfjs> | undefined;

/** Unpacks and starts PDF.js on first use. With its worker module present as a global, it starts no worker. */
export function loadPdfjs(): Promise<Pdfjs> {
  loading ??= afterNextPaint()
    .then(() => Promise.all([runPacked("pdf.worker"), runPacked("pdf")]))
    .then(() => (globalThis as unknown as { pdfjsLib: Pdfjs }).pdfjsLib);
  return loading;
}

function afterNextPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
