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

/** A `stopgap` is a picture asked for while PDF.js opens; a `fallback` is one asked for because PDF.js failed. */
type Way = "reader" | "stopgap" | "fallback";

interface Job {
  edition: Edition;
  page: number;
  way: Way;
  run(abort: AbortSignal): Promise<Surface>;
}

/** Draws the pages near the viewport, one at a time and nearest first, and frees the rest. */
export class Painter {
  readonly edition = signal<Edition | undefined>(undefined);
  readonly surfaces = signal<ReadonlyMap<number, Surface>>(new Map());
  readonly #tools: DocumentTools;
  readonly #viewport: Viewport;
  readonly #onFailure: (error: unknown) => void;
  /** The ways of drawing that failed, for pages of this edition. A page that leaves and comes back is tried afresh. */
  readonly #failures = new Map<number, Set<Way>>();
  #running: { job: Job; stop: AbortController } | undefined;

  constructor(tools: DocumentTools, viewport: Viewport, onFailure: (error: unknown) => void) {
    this.#tools = tools;
    this.#viewport = viewport;
    this.#onFailure = onFailure;
    effect(() => {
      const { nearby, boxes } = viewport;
      // Read so that a change to any of them wakes the painter.
      void [nearby.value, boxes.value, this.edition.value?.reader?.state.value];
      untracked(() => this.#wake());
    });
  }

  /** Switches to another edition, whose first pictures come with it. */
  begin(edition: Edition, images: Pictures["images"]): void {
    const previous = this.edition.value;
    this.#failures.clear();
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
    for (const page of this.#failures.keys()) if (!nearby.includes(page)) this.#failures.delete(page);
    if (this.#running) {
      const { job, stop } = this.#running;
      if (job.edition !== this.edition.value || !nearby.includes(job.page)) stop.abort();
      return;
    }
    const job = this.#nextJob();
    if (job) void this.#run(job);
  }

  async #run(job: Job): Promise<void> {
    const stop = new AbortController();
    this.#running = { job, stop };
    try {
      const surface = await job.run(stop.signal);
      if (!stop.signal.aborted) this.#put(job.page, surface);
    } catch (error) {
      if (stop.signal.aborted) return;
      this.#failures.set(job.page, new Set(this.#failures.get(job.page)).add(job.way));
      if (job.way === "fallback") this.#onFailure(error);
      else console.warn(`Page ${job.page} will be drawn another way.`, error);
    } finally {
      this.#running = undefined;
      this.#wake();
    }
  }

  #nextJob(): Job | undefined {
    const edition = this.edition.value;
    const reader = edition?.reader;
    if (!edition || !reader) return undefined;
    for (const page of this.#viewport.nearby.value) {
      const surface = this.surfaces.value.get(page);
      const current = surface?.edition === edition ? surface : undefined;
      const failed = this.#failures.get(page);
      if (reader.state.value === "open" && !failed?.has("reader")) {
        if (current?.image instanceof HTMLCanvasElement && current.image.width === this.#widthOf(page)) continue;
        const run = async (abort: AbortSignal): Promise<Surface> => ({
          edition,
          image: await reader.drawPage(page, this.#widthOf(page), abort),
          text: current?.text ?? (await reader.textLayer(page)),
        });
        return { edition, page, way: "reader", run };
      }
      const way = reader.state.value === "opening" ? "stopgap" : "fallback";
      if (current || failed?.has(way) || !this.#viewport.visible.value.includes(page)) continue;
      return { edition, page, way, run: () => this.#fetch(edition, page) };
    }
    return undefined;
  }

  async #fetch(edition: Edition, page: number): Promise<Surface> {
    const request = { revision: edition.revision, pages: [page], pixelWidth: this.#widthOf(page) };
    const image = (await fetchPictures(this.#tools, request)).images.get(page);
    if (!image) throw new Error(`No picture of page ${page} came`);
    return { edition, image };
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
