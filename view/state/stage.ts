import { batch } from "@preact/signals";
import type { FormatChange } from "../../shared/format.ts";
import type { DocumentTools } from "../host/document-tools.ts";
import type { PdfBytes } from "../pdf/pdf-bytes.ts";
import { PdfReader } from "../pdf/pdf-reader.ts";
import { fetchPictures, type Pictures } from "../pdf/pictures.ts";
import { eachPageSize } from "./page-layout.ts";
import type { Painter } from "./painter.ts";
import type { Viewport } from "./viewport.ts";

/** Puts an edition on screen, unless one that was asked for later is there already. Without bytes it is a draft. */
export type Turn = (pictures: Pictures, bytes?: PdfBytes) => void;

/** Decides which edition is on screen. Replies may come in any order; the order of asking wins. */
export class Stage {
  readonly #tools: DocumentTools;
  readonly #viewport: Viewport;
  readonly #painter: Painter;
  #turnsTaken = 0;
  #turnShown = 0;

  constructor(tools: DocumentTools, viewport: Viewport, painter: Painter) {
    this.#tools = tools;
    this.#viewport = viewport;
    this.#painter = painter;
  }

  shows(revision: number): boolean {
    const edition = this.#painter.edition.value;
    return edition?.reader !== undefined && edition.revision === revision;
  }

  /** The pages in view, drawn by the server. The default is the latest revision. */
  picturesOf(edition: { revision?: number; draft?: FormatChange }): Promise<Pictures> {
    const { visible, page } = this.#viewport;
    const pages = visible.value.length > 0 ? visible.value : [page.value];
    return fetchPictures(this.#tools, { ...edition, pages, pixelWidth: this.#viewport.pixelWidth(page.value) });
  }

  /** Call before asking the server for something to show. */
  takeTurn(): Turn {
    const turn = ++this.#turnsTaken;
    return ({ revision, pageSizes, images }, bytes) => {
      if (turn < this.#turnShown) return;
      this.#turnShown = turn;
      if (bytes && this.shows(revision)) return;
      batch(() => {
        this.#viewport.pageSizes.value = eachPageSize(pageSizes);
        this.#painter.begin({ revision, reader: bytes && new PdfReader(bytes) }, images);
      });
    };
  }
}
