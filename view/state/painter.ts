import { batch, effect, signal, untracked } from "@preact/signals";
import { GalleyError } from "../../shared/errors.ts";
import type { DocumentTools } from "../host/document-tools.ts";
import { PageDrawer, type Sheet } from "../pdf/page-drawer.ts";
import type { PdfReader } from "../pdf/pdf-reader.ts";
import { isHeavy, type Pictures } from "../pdf/pictures.ts";
import { fetchTextLayer } from "../pdf/server-text.ts";
import type { Viewport } from "./viewport.ts";

/** A stored revision, or with no reader a draft that starts from it. */
export interface Edition {
  revision: number;
  reader?: PdfReader;
}

/** What a page shows. It may be of an earlier edition: a page is only ever replaced by a finished one. */
export interface Surface {
  edition: Edition;
  image: HTMLElement;
  text?: HTMLElement | undefined;
  /** The server's picture of the whole page, which is `image` or lies under its tiles. */
  picture?: HTMLCanvasElement;
  /** The width for which it is finished. A picture that only fills the wait has none. */
  pixelWidth?: number;
}

/** A `stopgap` is a picture that fills the wait; `server` draws the pages that PDF.js should not or could not. */
type Way = "stopgap" | "weigh" | "reader" | "server" | "server text";

interface Job {
  edition: Edition;
  page: number;
  way: Way;
  run(abort: AbortSignal): Promise<Surface | undefined>;
}

/** Draws the pages near the viewport, one at a time and nearest first, and frees the rest. */
export class Painter {
  readonly edition = signal<Edition | undefined>(undefined);
  readonly surfaces = signal<ReadonlyMap<number, Surface>>(new Map());
  readonly #tools: DocumentTools;
  readonly #viewport: Viewport;
  readonly #onFailure: (error: unknown) => void;
  /** The ways of drawing that failed, for pages of this edition. A page that comes into sight is tried afresh. */
  readonly #failures = new Map<number, Set<Way>>();
  /** Whether a page of this edition is heavy. PDF.js gets no page until the server has said. */
  #heavy = new Map<number, boolean>();
  #wasVisible: readonly number[] = [];
  #running: { job: Job; stop: AbortController } | undefined;

  constructor(tools: DocumentTools, viewport: Viewport, onFailure: (error: unknown) => void) {
    this.#tools = tools;
    this.#viewport = viewport;
    this.#onFailure = onFailure;
    effect(() => {
      const { visible, nearby, boxes } = viewport;
      // Read so that a change to any of them wakes the painter.
      void [visible.value, nearby.value, boxes.value, this.edition.value?.reader?.state.value];
      untracked(() => this.#wake());
    });
  }

  /** Switches to another edition, whose first pictures come with it. */
  begin(edition: Edition, images: Pictures["images"]): void {
    const previous = this.edition.value;
    this.#failures.clear();
    this.#heavy = new Map([...images].map(([page, picture]) => [page, isHeavy(picture)]));
    batch(() => {
      this.edition.value = edition;
      // A page out of sight must not come back into it showing the previous edition.
      this.#keepOnly(this.#viewport.visible.value);
      for (const [page, image] of images) this.#put(page, { edition, image, picture: image });
      previous?.reader?.close();
    });
  }

  /** The text of a page that is not drawn. The server gives it, because the page may be heavy. */
  async textOf(page: number): Promise<HTMLElement | undefined> {
    const [edition, size] = [this.edition.value, this.#viewport.pageSizes.value[page - 1]];
    if (!edition?.reader || !size) return undefined;
    return (await fetchTextLayer(this.#tools, { revision: edition.revision, page, size })).text;
  }

  #wake(): void {
    const nearby = this.#viewport.nearby.value;
    this.#keepOnly(nearby);
    const visible = this.#viewport.visible.value;
    for (const [page, ways] of this.#failures) {
      if (!nearby.includes(page)) this.#failures.delete(page);
      else if (visible.includes(page) && !this.#wasVisible.includes(page)) ways.delete("server");
    }
    this.#wasVisible = visible;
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
      if (surface && !stop.signal.aborted) this.#put(job.page, surface);
    } catch (error) {
      if (stop.signal.aborted) return;
      this.#failures.set(job.page, new Set(this.#failures.get(job.page)).add(job.way));
      if (job.way === "server" && this.#viewport.visible.value.includes(job.page)) this.#onFailure(error);
      else console.warn(`Page ${job.page} will be drawn another way.`, error);
    } finally {
      this.#running = undefined;
      this.#wake();
    }
  }

  /** No page in sight stays blank while another is being finished. */
  #nextJob(): Job | undefined {
    const edition = this.edition.value;
    const reader = edition?.reader;
    if (!edition || !reader) return undefined;
    const blank = this.#viewport.visible.value.filter((page) => this.surfaces.value.get(page)?.edition !== edition);
    for (const page of [...blank, ...this.#viewport.nearby.value]) {
      const step = this.#nextStep(edition, reader, page);
      if (step) return { edition, page, way: step[0], run: step[1] };
    }
    return undefined;
  }

  #nextStep(edition: Edition, reader: PdfReader, page: number): [Way, Job["run"]] | undefined {
    const { pageSizes, visible, nearby } = this.#viewport;
    const size = pageSizes.value[page - 1];
    if (!size) return undefined;
    const sheet: Sheet = { page, size, pixelWidth: this.#viewport.pixelWidth(page) };
    const surface = this.surfaces.value.get(page);
    const current = surface?.edition === edition ? surface : undefined;
    const canTry = (way: Way): boolean => !this.#failures.get(page)?.has(way);
    const isFinished = current?.pixelWidth === sheet.pixelWidth;
    const server = new PageDrawer(this.#tools, edition.revision);
    const heavy = this.#heavy;

    if (heavy.get(page) || !reader.drawsPages || !canTry("reader")) {
      if (!isFinished && canTry("server")) {
        const kept = { edition, text: current?.text, pixelWidth: sheet.pixelWidth };
        return ["server", async () => ({ ...kept, ...(await server.sharp(sheet, current?.picture)) })];
      }
      const wantsText = current && !current.text && canTry("server text") && visible.value.includes(page);
      return wantsText ? ["server text", () => this.#addServerText(current, sheet)] : undefined;
    }
    if (isFinished) return undefined;
    const isOpen = reader.state.value === "open";
    if (isOpen && heavy.has(page)) {
      const draw: Job["run"] = async (abort) => ({
        edition,
        pixelWidth: sheet.pixelWidth,
        image: await reader.drawPage(page, sheet.pixelWidth, abort),
        text: current?.text ?? (await reader.textLayer(page, size)),
      });
      return ["reader", draw];
    }
    if (!current && canTry("stopgap") && visible.value.includes(page)) {
      const fetch: Job["run"] = async () => {
        const picture = await server.picture(page, sheet.pixelWidth);
        heavy.set(page, isHeavy(picture));
        return { edition, image: picture, picture };
      };
      return ["stopgap", fetch];
    }
    if (!isOpen) return undefined;
    const weigh: Job["run"] = async () => {
      const unknown = new Set([page, ...nearby.value.filter((other) => !heavy.has(other))]);
      for (const verdict of await server.weigh([...unknown])) heavy.set(...verdict);
      return undefined;
    };
    return ["weigh", weigh];
  }

  async #addServerText(surface: Surface, { page, size }: Sheet): Promise<Surface> {
    const { text, lacksFont } = await fetchTextLayer(this.#tools, { revision: surface.edition.revision, page, size });
    if (lacksFont) {
      const lack = `Page ${page} lacks characters: its Chinese, Japanese or Korean font is not in the PDF or on the server.`;
      this.#onFailure(new GalleyError("internal", `${lack} Install Noto Sans CJK there.`));
    }
    return { ...surface, text };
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
    // Browsers hold a canvas's memory until it is collected, unless it is emptied. A picture may be shown again.
    for (const [, { image, picture }] of dropped) {
      if (image instanceof HTMLCanvasElement && image !== picture) image.width = image.height = 0;
    }
  }
}
