import { signal } from "@preact/signals";
import type { PDFDataRangeTransport, PDFDocumentProxy } from "pdfjs-dist";
import { LIMITS } from "../../shared/limits.ts";
import { loadPdfjs, type Pdfjs } from "./load-pdfjs.ts";
import type { PdfBytes } from "./pdf-bytes.ts";

export type ReaderState = "opening" | "open" | "closed";

/** Settles as `work` does, or rejects on abort. PDF.js never settles work whose bytes do not arrive. */
function unlessAborted<Value>(work: Promise<Value>, abort: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(abort.reason);
    if (abort.aborted) stop();
    abort.addEventListener("abort", stop);
    work.then(resolve, reject).finally(() => abort.removeEventListener("abort", stop));
  });
}

/** One revision, open in PDF.js on the main thread. */
export class PdfReader {
  /** It closes by itself if its bytes cannot be read. */
  readonly state = signal<ReaderState>("opening");
  readonly #bytes: PdfBytes;
  readonly #closing = new AbortController();
  readonly #document: Promise<PDFDocumentProxy>;

  constructor(bytes: PdfBytes) {
    this.#bytes = bytes;
    this.#document = this.#open();
    this.#document.catch((error) => this.#fail(error));
  }

  close(): void {
    this.state.value = "closed";
    this.#closing.abort();
  }

  /** Asks PDF.js something about the document. Rejects if the reader closes first. */
  ask<Answer>(question: (document: PDFDocumentProxy) => Promise<Answer>): Promise<Answer> {
    return unlessAborted(this.#document.then(question), this.#closing.signal);
  }

  drawPage(pageNumber: number, pixelWidth: number, abort: AbortSignal): Promise<HTMLCanvasElement> {
    const draw = async (): Promise<HTMLCanvasElement> => {
      const page = await (await this.#document).getPage(pageNumber);
      abort.throwIfAborted();
      const viewport = page.getViewport({ scale: pixelWidth / page.getViewport({ scale: 1 }).width });
      const canvas = document.createElement("canvas");
      canvas.width = pixelWidth;
      canvas.height = Math.max(1, Math.round(viewport.height));
      const task = page.render({ canvas, viewport });
      abort.addEventListener("abort", () => task.cancel());
      await task.promise.finally(() => page.cleanup());
      return canvas;
    };
    return unlessAborted(draw(), AbortSignal.any([abort, this.#closing.signal]));
  }

  /** Transparent text that lies over the page. CSS scales it, so one layer serves every zoom. */
  textLayer(pageNumber: number): Promise<HTMLElement> {
    const build = async (): Promise<HTMLElement> => {
      const { TextLayer } = await loadPdfjs();
      const page = await (await this.#document).getPage(pageNumber);
      const container = document.createElement("div");
      container.className = "text-layer";
      const viewport = page.getViewport({ scale: 1 });
      await new TextLayer({ container, viewport, textContentSource: page.streamTextContent() }).render();
      // Removes the hidden canvas on which it measured the text.
      TextLayer.cleanup();
      return container;
    };
    return unlessAborted(build(), this.#closing.signal);
  }

  async #open(): Promise<PDFDocumentProxy> {
    const [pdfjs, { bytes, totalBytes }] = await Promise.all([loadPdfjs(), this.#bytes.head()]);
    const closing = this.#closing.signal;
    closing.throwIfAborted();
    const task = pdfjs.getDocument({
      ...(bytes.length === totalBytes ? { data: bytes } : { range: this.#transport(pdfjs, bytes, totalBytes) }),
      rangeChunkSize: LIMITS.chunkBytes,
      disableAutoFetch: true,
      disableStream: true,
      disableWorkerRendering: true,
      useWasm: false,
      useWorkerFetch: false,
      verbosity: pdfjs.VerbosityLevel.ERRORS,
    });
    closing.addEventListener("abort", () => void task.destroy().catch(console.warn));
    const opened = await task.promise;
    if (!closing.aborted) this.state.value = "open";
    return opened;
  }

  #transport(pdfjs: Pdfjs, head: Uint8Array, totalBytes: number): PDFDataRangeTransport {
    const transport = new pdfjs.PDFDataRangeTransport(totalBytes, head);
    transport.requestDataRange = (begin, end) => {
      this.#bytes
        .range(begin, end)
        .then((bytes) => this.#closing.signal.aborted || transport.onDataRange(begin, bytes))
        .catch((error) => this.#fail(error));
    };
    return transport;
  }

  #fail(error: unknown): void {
    if (!this.#closing.signal.aborted) console.warn("PDF.js stopped; the server draws the pages instead.", error);
    this.close();
  }
}
