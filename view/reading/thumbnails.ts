import { effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { DocumentTools } from "../host/document-tools.ts";
import { fetchPictures } from "../pdf/pictures.ts";

const PIXEL_WIDTH = 220;
const PAGES_PER_CALL = 3;
const MAX_KEPT = 80;
/** Thumbnails that only fly by are not asked for. */
const LINGER_MS = 50;

/** Small pictures of the pages that are asked for. The server draws them, so they cost no bytes of the file. */
export class Thumbnails {
  /** Oldest first. Null for a page that could not be drawn. */
  readonly pictures = signal<ReadonlyMap<number, HTMLCanvasElement | null>>(new Map());
  readonly #tools: DocumentTools;
  readonly #revision: ReadonlySignal<number | undefined>;
  readonly #wishes = new Set<{ page: number }>();
  #isDrawing = false;

  constructor(tools: DocumentTools, revision: ReadonlySignal<number | undefined>) {
    this.#tools = tools;
    this.#revision = revision;
    effect(() => {
      void revision.value;
      this.pictures.value = new Map();
      untracked(() => void this.#draw());
    });
  }

  /** Returns the way to take the wish back. */
  want(page: number): () => void {
    const wish = { page };
    this.#wishes.add(wish);
    // A page that failed is tried again when it comes back into sight.
    if (this.pictures.value.get(page) === null)
      this.pictures.value = new Map([...this.pictures.value].filter(([other]) => other !== page));
    void this.#draw();
    return () => this.#wishes.delete(wish);
  }

  #wanted(): Set<number> {
    return new Set([...this.#wishes].map(({ page }) => page));
  }

  async #draw(): Promise<void> {
    if (this.#isDrawing || this.#wishes.size === 0) return;
    this.#isDrawing = true;
    await new Promise((resolve) => setTimeout(resolve, LINGER_MS));
    for (;;) {
      const revision = this.#revision.value;
      const pages = [...this.#wanted()].filter((page) => !this.pictures.value.has(page)).slice(0, PAGES_PER_CALL);
      if (!revision || pages.length === 0) break;
      const drawn = await fetchPictures(this.#tools, { revision, pages, pixelWidth: PIXEL_WIDTH }).catch(console.warn);
      if (revision !== this.#revision.value) continue;
      const wanted = this.#wanted();
      const kept = [...this.pictures.value].filter(
        ([page], index, all) => index >= all.length - MAX_KEPT || wanted.has(page),
      );
      this.pictures.value = new Map([
        ...kept,
        ...pages.map((page) => [page, drawn?.images.get(page) ?? null] as const),
      ]);
    }
    this.#isDrawing = false;
  }
}
