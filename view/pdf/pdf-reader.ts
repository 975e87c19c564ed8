import { signal } from "@preact/signals";
import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist";
import { abortable } from "../../shared/abortable.ts";
import type { Size } from "../../shared/paper.ts";
import { drawLinkBorders } from "./link-borders.ts";
import { warningListeners } from "./load-pdfjs.ts";
import type { PdfBytes } from "./pdf-bytes.ts";
import { OverBudget, PdfjsFile } from "./pdfjs-file.ts";
import { LOST_FONT, LOST_PART, shortfallOf } from "./shortfalls.ts";
import { runsOf, textLayer } from "./text-layer.ts";

export type ReaderState = "opening" | "open" | "closed";

/** Past this, the server's picture is the cheaper way to show a page. */
const PAGE_BYTES = 1.5 * 2 ** 20;
const QUESTION_BYTES = 4 * 2 ** 20;
/** Pages that share one list of resources each cost the whole list, so the rest would fare no better. */
const MAX_COSTLY_PAGES = 2;

/** One revision, open in PDF.js on the main thread. */
export class PdfReader {
  /** It closes by itself if PDF.js cannot open the file, or not cheaply. */
  readonly state = signal<ReaderState>("opening");
  readonly #bytes: PdfBytes;
  #file: PdfjsFile;
  #costlyPages = 0;
  /** PDF.js warns of a font only on the first page that uses it. */
  #hasLostFont = false;

  constructor(bytes: PdfBytes) {
    this.#bytes = bytes;
    this.#file = this.#open();
  }

  get drawsPages(): boolean {
    return this.state.value !== "closed" && !this.#hasLostFont && this.#costlyPages < MAX_COSTLY_PAGES;
  }

  close(): void {
    this.state.value = "closed";
    this.#file.close();
  }

  /**
   * Asks PDF.js something about the document, which may be reopened between questions. Rejects if the reader closes
   * first, or if the answer takes more than `bytes` of the file.
   */
  ask<Answer>(question: (document: PDFDocumentProxy) => Promise<Answer>, bytes = QUESTION_BYTES): Promise<Answer> {
    return this.#ask(question, bytes).catch((error) => {
      if (!(error instanceof OverBudget)) throw error;
      // The budget is shared, so another question may have spent it.
      return this.#ask(question, bytes);
    });
  }

  /** Rejects if PDF.js would leave anything out. One page is drawn at a time, so each warning is this page's. */
  async drawPage(pageNumber: number, pixelWidth: number, abort: AbortSignal): Promise<HTMLCanvasElement> {
    let loss: string | undefined;
    const listen = (warning: string): void => {
      if (LOST_FONT.test(warning)) this.#hasLostFont = true;
      if (this.#hasLostFont || LOST_PART.test(warning)) loss ??= warning;
    };
    const draw = async (page: PDFPageProxy): Promise<HTMLCanvasElement> => {
      abort.throwIfAborted();
      const viewport = page.getViewport({ scale: pixelWidth / page.getViewport({ scale: 1 }).width });
      const canvas = document.createElement("canvas");
      canvas.width = pixelWidth;
      canvas.height = Math.max(1, Math.round(viewport.height));
      const task = page.render({ canvas, viewport });
      abort.addEventListener("abort", () => task.cancel());
      await task.promise.finally(() => page.cleanup());
      if (loss) throw new Error(loss);
      await drawLinkBorders(page, viewport, canvas);
      return canvas;
    };
    warningListeners.add(listen);
    return abortable(this.#withPage(pageNumber, draw), abort).finally(() => warningListeners.delete(listen));
  }

  /** For a page that has been drawn. Rejects if its text or annotations show that the drawing fell short. */
  textLayer(pageNumber: number, size: Size): Promise<HTMLElement> {
    return this.#withPage(pageNumber, async (page) => {
      const content = await page.getTextContent();
      const shortfall = await shortfallOf(page, content, size);
      if (shortfall) throw new Error(shortfall);
      return textLayer(runsOf(content, page, size), size);
    });
  }

  #withPage<Answer>(pageNumber: number, use: (page: PDFPageProxy) => Promise<Answer>): Promise<Answer> {
    return this.#ask((document) => document.getPage(pageNumber).then(use), PAGE_BYTES).catch((error) => {
      if (error instanceof OverBudget) this.#costlyPages++;
      throw error;
    });
  }

  async #ask<Answer>(question: (document: PDFDocumentProxy) => Promise<Answer>, bytes: number): Promise<Answer> {
    if (this.state.peek() === "closed") throw new Error("PDF.js has closed this revision");
    if (this.#file.isSpent) {
      this.#file.close();
      this.#file = this.#open();
    }
    return this.#file.ask(question, bytes);
  }

  #open(): PdfjsFile {
    const file = new PdfjsFile(this.#bytes);
    file.opened.then(
      () => {
        if (this.state.value === "opening") this.state.value = "open";
      },
      (error) => {
        if (this.state.value !== "closed") console.warn("PDF.js stopped; the server draws the pages instead.", error);
        this.close();
      },
    );
    return file;
  }
}
