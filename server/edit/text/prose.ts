// The text of the pages as the edits so far have left them. PDFium reads it, from the file as it came where it can.
import type { PDFDocument, PDFPage } from "@cantoo/pdf-lib";
import { type Leaf, leafOf } from "../../pdf/leaf.ts";
import { type LoadedText, withPageText } from "../../pdf/page-text.ts";
import { withDocument, withReadablePage } from "../../pdf/pdfium.ts";
import { listAt } from "../file/objects.ts";
import { type Glyph, glyphsOf } from "./glyphs.ts";
import { Book, MOST_PAGES } from "./matches.ts";

interface SavedFile {
  pdf: Uint8Array;
  password: string | undefined;
}

interface Source {
  file: SavedFile;
  number: number;
  leaf?: Leaf;
  glyphs?: (Glyph | undefined)[];
}

/** Changes when something is drawn on the page, but not when it is moved, turned or annotated. */
function keyOf(page: PDFPage): string {
  return `${page.ref} ${listAt(page.node, "Contents").join()}`;
}

export class Prose {
  readonly #document: PDFDocument;
  readonly #beforeSaving: () => Promise<void>;
  readonly #sources = new Map<string, Source>();

  constructor(document: PDFDocument, file: SavedFile, beforeSaving: () => Promise<void>) {
    this.#document = document;
    this.#beforeSaving = beforeSaving;
    this.#learn(file);
  }

  /** Pages are given by their present numbers. */
  async leaves(pages: number[]): Promise<Leaf[]> {
    const sources = await this.#sourcesOf(pages);
    this.#read(
      sources.filter((source) => !source.leaf),
      (source, text) => {
        source.leaf = leafOf(text.characters);
      },
    );
    return sources.map((source) => source.leaf ?? leafOf([]));
  }

  /** With a page, only what a text that starts on it can reach is read. */
  async book(page?: number): Promise<Book> {
    const count = this.#document.getPageCount();
    const [first, last] = page ? [page, Math.min(count, page + MOST_PAGES - 1)] : [1, count];
    const leaves = await this.leaves(Array.from({ length: last - first + 1 }, (_, index) => first + index));
    return new Book([...Array.from({ length: first - 1 }, () => undefined), ...leaves]);
  }

  /** Indexed as the leaf's characters are. White space has none. */
  async glyphs(pages: number[]): Promise<(Glyph | undefined)[][]> {
    const sources = await this.#sourcesOf(pages);
    this.#read(
      sources.filter((source) => !source.glyphs),
      (source, text) => {
        source.leaf ??= leafOf(text.characters);
        source.glyphs = glyphsOf(text);
      },
    );
    return sources.map((source) => source.glyphs ?? []);
  }

  #learn(file: SavedFile): void {
    for (const [index, page] of this.#document.getPages().entries()) {
      if (!this.#sources.has(keyOf(page))) this.#sources.set(keyOf(page), { file, number: index + 1 });
    }
  }

  async #sourcesOf(pages: number[]): Promise<Source[]> {
    const keys = pages.map((page) => keyOf(this.#document.getPage(page - 1)));
    if (!keys.every((key) => this.#sources.has(key))) {
      await this.#beforeSaving();
      const options = { objectsPerTick: Infinity, updateFieldAppearances: false, useObjectStreams: false };
      this.#learn({ pdf: await this.#document.save(options), password: undefined });
    }
    return keys.map((key) => this.#sources.get(key) as Source);
  }

  #read(sources: Source[], read: (source: Source, text: LoadedText) => void): void {
    for (const file of new Set(sources.map((source) => source.file))) {
      const readAll = (document: number): void => {
        for (const source of sources.filter((candidate) => candidate.file === file)) {
          withReadablePage(document, source.number, (page) => withPageText(page, (text) => read(source, text)));
        }
      };
      withDocument(file.pdf, readAll, file.password);
    }
  }
}
