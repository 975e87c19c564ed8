import { batch, effect, signal, untracked } from "@preact/signals";
import type { DocumentTools } from "../host/document-tools.ts";
import type { PdfReader } from "../pdf/pdf-reader.ts";
import { fetchPictures, type Pictures } from "../pdf/pictures.ts";
import type { Viewport } from "./viewport.ts";

/** A stored revision, or with no reader a draft that starts from it. */
export interface Edition {
  revision: number;
  reader?: PdfReader;
}

/** What a page shows. It may be of an earlier edition: a page is only ever replaced by a finished one. */
export interface Surface {
  edition: Edition;
  image: HTMLImageElement | HTMLCanvasElement;
  text?: HTMLElement;
}

interface Job {
  edition: Edition;
  page: number;
  run(abort: AbortSignal): Promise<void>;
}

/** Draws the pages near the viewport, one at a time and nearest first, and frees the rest. */
export class Painter {
  readonly edition = signal<Edition | undefined>(undefined);
  readonly surfaces = signal<ReadonlyMap<number, Surface>>(new Map());
  readonly #tools: DocumentTools;
  readonly #viewport: Viewport;
  readonly #onFailure: (error: unknown) => void;
  /** Pages of this edition that PDF.js, or the server, failed to draw. */
  readonly #failed = { reader: new Set<number>(), server: new Set<number>() };
  #running: { job: Job; stop: AbortController } | undefined;

  constructor(tools: DocumentTools, viewport: Viewport, onFailure: (error: unknown) => void) {
    this.#tools = tools;
    this.#viewport = viewport;
    this.#onFailure = onFailure;
    effect(() => {
      const { nearby, boxes } = viewport;
      // Read so that a change to any of them wakes the painter.
      void [nearby.value, boxes.value, this.edition.value?.reader?.isOpen.value];
      untracked(() => this.#wake());
    });
  }

  /** Switches to another edition, whose first pictures come with it. */
  begin(edition: Edition, images: Pictures["images"]): void {
    const previous = this.edition.value;
    this.#failed.reader.clear();
    this.#failed.server.clear();
    batch(() => {
      this.edition.value = edition;
      // A page out of sight must not come back into it showing the previous edition.
      this.#keepOnly(this.#viewport.visible.value);
      for (const [page, image] of images) this.#put(page, { edition, image });
      previous?.reader?.close();
    });
  }

  #wake(): void {
    const nearby = this.#viewport.nearby.value;
    this.#keepOnly(nearby);
    if (this.#running) {
      const { job, stop } = this.#running;
      if (job.edition !== this.edition.value || !nearby.includes(job.page)) stop.abort();
      return;
    }
    const job = this.#nextJob();
    if (!job) return;
    const stop = new AbortController();
    this.#running = { job, stop };
    void job.run(stop.signal).finally(() => {
      this.#running = undefined;
      this.#wake();
    });
  }

  #nextJob(): Job | undefined {
    const edition = this.edition.value;
    const reader = edition?.reader;
    if (!edition || !reader) return undefined;
    for (const page of this.#viewport.nearby.value) {
      const surface = this.surfaces.value.get(page);
      const current = surface?.edition === edition ? surface : undefined;
      if (reader.isOpen.value && !this.#failed.reader.has(page)) {
        const isSharp = current?.image instanceof HTMLCanvasElement && current.image.width === this.#widthOf(page);
        if (!isSharp) return { edition, page, run: (abort) => this.#draw(edition, reader, page, current?.text, abort) };
      } else if (!current && this.#viewport.visible.value.includes(page) && !this.#failed.server.has(page)) {
        return { edition, page, run: (abort) => this.#fetch(edition, page, abort) };
      }
    }
    return undefined;
  }

  async #draw(
    edition: Edition,
    reader: PdfReader,
    page: number,
    knownText: HTMLElement | undefined,
    abort: AbortSignal,
  ): Promise<void> {
    try {
      const image = await reader.drawPage(page, this.#widthOf(page), abort);
      const text = knownText ?? (await reader.textLayer(page));
      if (!abort.aborted) this.#put(page, { edition, image, text });
    } catch (error) {
      if (abort.aborted) return;
      console.warn(`PDF.js could not draw page ${page}; the server draws it instead.`, error);
      this.#failed.reader.add(page);
    }
  }

  async #fetch(edition: Edition, page: number, abort: AbortSignal): Promise<void> {
    try {
      const request = { revision: edition.revision, pages: [page], pixelWidth: this.#widthOf(page) };
      const image = (await fetchPictures(this.#tools, request)).images.get(page);
      if (!image) throw new Error(`No picture of page ${page} came`);
      if (!abort.aborted) this.#put(page, { edition, image });
    } catch (error) {
      if (abort.aborted) return;
      this.#failed.server.add(page);
      this.#onFailure(error);
    }
  }

  #widthOf(page: number): number {
    return this.#viewport.pixelWidth(page);
  }

  #put(page: number, surface: Surface): void {
    this.#replace(new Map(this.surfaces.value).set(page, surface));
  }

  #keepOnly(pages: readonly number[]): void {
    const surfaces = this.surfaces.value;
    const kept = new Map([...surfaces].filter(([page]) => pages.includes(page)));
    if (kept.size < surfaces.size) this.#replace(kept);
  }

  #replace(surfaces: ReadonlyMap<number, Surface>): void {
    const dropped = [...this.surfaces.value].filter(([page, { image }]) => surfaces.get(page)?.image !== image);
    this.surfaces.value = surfaces;
    // Browsers hold a canvas's memory until it is collected, unless it is emptied.
    for (const [, { image }] of dropped) if (image instanceof HTMLCanvasElement) image.width = image.height = 0;
  }
}
