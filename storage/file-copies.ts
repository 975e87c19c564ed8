import { existsSync, mkdirSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { DocumentKey } from "./document-records.ts";
import { writeWhole } from "./whole-file.ts";

/** Sensibly named copies of PDFs, for `file:` links. People may edit them, so they are never the stored bytes. */
export class FileCopies {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  /** The path of a true copy. One that someone has changed is left alone, and another is made beside it. */
  async ensure({ workspace, id }: DocumentKey, revision: number, filename: string, pdf: Uint8Array): Promise<string> {
    for (let copy = 1; ; copy++) {
      const path = join(this.#root, workspace, id, copy === 1 ? `${revision}` : `${revision}-${copy}`, filename);
      if (!existsSync(path)) {
        mkdirSync(dirname(path), { recursive: true });
        // A lost copy is made again from the stored bytes.
        await writeWhole(path, pdf, { durable: false });
        return path;
      }
      if ((await readFile(path)).equals(pdf)) return path;
    }
  }

  removeAll({ workspace, id }: DocumentKey): Promise<void> {
    return rm(join(this.#root, workspace, id), { recursive: true, force: true });
  }
}
