import { createHash, randomUUID } from "node:crypto";
import { mkdir, open, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { DocumentKey } from "./document-records.ts";

export function blobName(bytes: Uint8Array | string): string {
  return createHash("sha256").update(bytes).digest("hex");
}

async function flushFolder(folder: string): Promise<void> {
  // Windows cannot open a folder to flush it; NTFS journals the change itself.
  if (process.platform === "win32") return;
  const handle = await open(folder, "r");
  await handle.sync().finally(() => handle.close());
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
    const isNew = (await mkdir(folder, { recursive: true })) !== undefined;
    const writeWhole = async ([name, bytes]: [string, Uint8Array]): Promise<void> => {
      const partial = join(folder, `${randomUUID()}.partial`);
      await writeFile(partial, bytes, { flush: true });
      await rename(partial, join(folder, name));
    };
    await Promise.all([...[...blobs].map(writeWhole), isNew && flushFolder(dirname(folder))]);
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
