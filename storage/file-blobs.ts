import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { open, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { DocumentKey } from "./document-records.ts";
import { flushFolder, writeWhole } from "./whole-file.ts";

export function blobName(bytes: Uint8Array | string): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** A document's bytes, named by their hash, so that its revisions share what did not change. */
export class FileBlobs {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  #folder({ workspace, id }: DocumentKey): string {
    return join(this.#root, workspace, id);
  }

  /** Resolves once every blob is whole on the disk. */
  async write(key: DocumentKey, blobs: ReadonlyMap<string, Uint8Array>): Promise<void> {
    const folder = this.#folder(key);
    const isNew = mkdirSync(folder, { recursive: true }) !== undefined;
    const writes = [...blobs].map(([name, bytes]) => writeWhole(join(folder, name), bytes, { durable: true }));
    await Promise.all([...writes, isNew && flushFolder(dirname(folder))]);
    await flushFolder(folder);
  }

  read(key: DocumentKey, name: string): Promise<Buffer> {
    return readFile(join(this.#folder(key), name));
  }

  async readRange(key: DocumentKey, name: string, offset: number, length: number): Promise<Buffer> {
    const handle = await open(join(this.#folder(key), name), "r");
    const { buffer, bytesRead } = await handle
      .read(Buffer.alloc(length), 0, length, offset)
      .finally(() => handle.close());
    return buffer.subarray(0, bytesRead);
  }

  removeAll(key: DocumentKey): Promise<void> {
    return rm(this.#folder(key), { recursive: true, force: true });
  }
}
