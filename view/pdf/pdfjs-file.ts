import type { PDFDataRangeTransport, PDFDocumentProxy } from "pdfjs-dist";
import { abortable } from "../../shared/abortable.ts";
import { LIMITS } from "../../shared/limits.ts";
import { loadPdfjs, type Pdfjs, warn } from "./load-pdfjs.ts";
import type { PdfBytes } from "./pdf-bytes.ts";
import { readViewerFile } from "./viewer-files.ts";

/** Enough for the cross-reference table of a very long file, or to repair a small one. */
const OPENING_BYTES = 3 * 2 ** 20;
const MAX_LOADED_BYTES = 24 * 2 ** 20;
const MAX_QUESTIONS = 400;

/** PDF.js wanted more of the file than the work in hand is worth. */
export class OverBudget extends Error {}

/** One opening of a file in PDF.js, which may read only as many bytes as its questions allow. */
export class PdfjsFile {
  readonly opened: Promise<PDFDocumentProxy>;
  readonly #bytes: PdfBytes;
  readonly #closing = new AbortController();
  #allowedBytes = OPENING_BYTES;
  #loadedBytes = 0;
  #asked = 0;
  #unanswered = 0;

  constructor(bytes: PdfBytes) {
    this.#bytes = bytes;
    // PDF.js never settles work whose bytes do not arrive.
    this.opened = abortable(this.#open(), this.#closing.signal);
    this.opened.catch((error) => this.close(error));
  }

  /** PDF.js keeps every byte, font and page that it has seen. Only closing it frees them all. */
  get isSpent(): boolean {
    const isFull = this.#loadedBytes > MAX_LOADED_BYTES || this.#asked > MAX_QUESTIONS;
    return this.#closing.signal.aborted || (isFull && this.#unanswered === 0);
  }

  close(reason?: unknown): void {
    this.#closing.abort(reason);
  }

  async ask<Answer>(question: (document: PDFDocumentProxy) => Promise<Answer>, bytes: number): Promise<Answer> {
    const document = await this.opened;
    // Nothing tells which question a read is for, so those under way share the largest allowance.
    this.#allowedBytes = Math.max(this.#unanswered++ > 0 ? this.#allowedBytes : 0, this.#loadedBytes + bytes);
    this.#asked++;
    try {
      return await abortable(question(document), this.#closing.signal);
    } finally {
      this.#unanswered--;
    }
  }

  async #open(): Promise<PDFDocumentProxy> {
    const { host, passwords } = this.#bytes.tools;
    const [pdfjs, { bytes, totalBytes }] = await Promise.all([loadPdfjs(host), this.#bytes.head()]);
    const closing = this.#closing.signal;
    closing.throwIfAborted();
    const task = pdfjs.getDocument({
      ...(bytes.length === totalBytes ? { data: bytes } : { range: this.#transport(pdfjs, bytes, totalBytes) }),
      BinaryDataFactory: class {
        async fetch({ kind, filename: name }: { kind: string; filename: string }): Promise<Uint8Array> {
          const file = await readViewerFile(host, { kind: kind === "cMapUrl" ? "cmap" : "font", name }).catch(
            (error) => {
              warn(`loadFont - fetch failed: ${name}`);
              throw error;
            },
          );
          return new Uint8Array(await file.arrayBuffer());
        }
      },
      rangeChunkSize: LIMITS.chunkBytes,
      disableAutoFetch: true,
      disableStream: true,
      disableWorkerRendering: true,
      enableXfa: false,
      useWasm: false,
      useWorkerFetch: false,
      verbosity: pdfjs.VerbosityLevel.WARNINGS,
    });
    const untried = passwords.known.filter(Boolean);
    task.onPassword = (answer: (password: string | Error) => void) =>
      answer(untried.shift() ?? new Error("No password fits"));
    closing.addEventListener("abort", () => void task.destroy().catch(console.warn));
    return task.promise;
  }

  #transport(pdfjs: Pdfjs, head: Uint8Array, totalBytes: number): PDFDataRangeTransport {
    const transport = new pdfjs.PDFDataRangeTransport(totalBytes, head);
    const closing = this.#closing.signal;
    const read = async (begin: number, end: number): Promise<void> => {
      this.#loadedBytes += end - begin;
      // Requests come in bursts, and one that is too large as a whole should not be begun.
      await new Promise((resolve) => setTimeout(resolve));
      if (this.#loadedBytes > this.#allowedBytes) throw new OverBudget("PDF.js asked for too much of the file");
      closing.throwIfAborted();
      const bytes = await this.#bytes.range(begin, end);
      if (!closing.aborted) transport.onDataRange(begin, bytes);
    };
    transport.requestDataRange = (begin, end) => void read(begin, end).catch((error) => this.close(error));
    return transport;
  }
}
