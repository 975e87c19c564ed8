import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { open, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { DocumentKey } from "./document-records.ts";
import { flushFolder, writeWhole } from "./whole-file.ts";

const TURN_BYTES = 4 * 2 ** 20;

export function blobName(bytes: Uint8Array | string): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** The same, for bytes so many that other requests should go on meanwhile. */
export async function blobNameInTurns(bytes: Uint8Array): Promise<string> {
  const hash = createHash("sha256");
  for (let start = 0; start < bytes.length; start += TURN_BYTES) {
    hash.update(bytes.subarray(start, start + TURN_BYTES));
    await setImmediate();
  }
  return hash.digest("hex");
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

  /** Where threads and streams can read the blob in parts. They must not change it. */
  async localPath(key: DocumentKey, name: string): Promise<string> {
    return join(this.#folder(key), name);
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
