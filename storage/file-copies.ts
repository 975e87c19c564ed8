import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { DocumentKey } from "./document-records.ts";

async function readIfPresent(path: string): Promise<Buffer | undefined> {
  return readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
    return undefined;
  });
}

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
      const existing = await readIfPresent(path);
      if (existing?.equals(pdf)) return path;
      if (existing) continue;
      await mkdir(dirname(path), { recursive: true });
      const partial = join(dirname(path), `${randomUUID()}.partial`);
      await writeFile(partial, pdf);
      await rename(partial, path);
      return path;
    }
  }

  removeAll({ workspace, id }: DocumentKey): Promise<void> {
    return rm(join(this.#root, workspace, id), { recursive: true, force: true });
  }
}
