import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { open, readdir, readFile, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type Blobs, type ListedBlob, unlessMissing } from "./blobs.ts";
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

async function namesIn(folder: string, kind: "isFile" | "isDirectory"): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true }).catch(unlessMissing)) ?? [];
  return entries.filter((entry) => entry[kind]()).map(({ name }) => name);
}

/** A document's bytes, named by their hash, so that its revisions share what did not change. */
export class FileBlobs implements Blobs {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  #folder({ workspace, id }: DocumentKey): string {
    return join(this.#root, workspace, id);
  }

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

  async *#keys(): AsyncGenerator<DocumentKey> {
    for (const workspace of await namesIn(this.#root, "isDirectory")) {
      for (const id of await namesIn(join(this.#root, workspace), "isDirectory")) yield { workspace, id };
    }
  }

  async *list(only?: DocumentKey): AsyncGenerator<ListedBlob> {
    for await (const key of only ? [only] : this.#keys()) {
      for (const name of await namesIn(this.#folder(key), "isFile")) {
        const found = await stat(join(this.#folder(key), name)).catch(unlessMissing);
        if (found) yield { key, name, modifiedAt: found.mtime };
      }
    }
  }

  close(): void {}

  removeAll(key: DocumentKey): Promise<void> {
    return rm(this.#folder(key), { recursive: true, force: true });
  }
}
