import { mkdirSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { DocumentKey, RevisionHead } from "./document-records.ts";
import { type Content, writeWhole } from "./whole-file.ts";

/** The coarsest file systems keep times to this many milliseconds. */
const TIME_STEP = 2000;

/** Sensibly named copies of PDFs, for `file:` links. People may edit them, so they are never the stored bytes. */
export class FileCopies {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  /**
   * The path of a true copy. One that someone has changed is left alone, and another is made beside it. A copy is
   * dated just before its revision, so any later write shows without reading it.
   */
  async ensure({ workspace, id }: DocumentKey, revision: RevisionHead, pdf: Content): Promise<string> {
    const { number, filename, sizeBytes, createdAt } = revision;
    const modified = new Date((Math.floor(Date.parse(createdAt) / TIME_STEP) - 1) * TIME_STEP);
    for (let copy = 1; ; copy++) {
      const path = join(this.#root, workspace, id, copy === 1 ? `${number}` : `${number}-${copy}`, filename);
      const found = statSync(path, { throwIfNoEntry: false });
      if (!found) {
        mkdirSync(dirname(path), { recursive: true });
        // A lost copy is made again from the stored bytes.
        await writeWhole(path, pdf, { durable: false, modified });
        return path;
      }
      if (found.size === sizeBytes && found.mtimeMs === modified.getTime()) return path;
    }
  }

  removeAll({ workspace, id }: DocumentKey): Promise<void> {
    return rm(join(this.#root, workspace, id), { recursive: true, force: true });
  }
}
