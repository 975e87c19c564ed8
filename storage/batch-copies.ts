import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { DocumentKey } from "./document-records.ts";

/** A batch's ZIP and lists as files, for `file:` links. They are made from its documents, and can be made again. */
export class BatchCopies {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  /**
   * The documents are read only after the folder exists. One that is deleted meanwhile takes the folder with it, so
   * this fails rather than leave its bytes behind.
   */
  async ensure(
    { workspace, id }: DocumentKey,
    version: string,
    filename: string,
    make: () => Promise<Readable>,
  ): Promise<string> {
    const path = join(this.#root, workspace, id, version, filename);
    if (existsSync(path)) return path;
    const partial = join(dirname(path), `${randomUUID()}.partial`);
    await mkdir(dirname(path), { recursive: true });
    try {
      await pipeline(await make(), createWriteStream(partial, { flush: true }));
      await rename(partial, path);
    } finally {
      await rm(partial, { force: true });
    }
    return path;
  }

  removeAll({ workspace, id }: DocumentKey): Promise<void> {
    return rm(join(this.#root, workspace, id), { recursive: true, force: true, maxRetries: 3 });
  }
}
