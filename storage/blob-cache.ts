// Copies of a bucket's blobs on the local disk. A file's time says when its path was last given out.
import { existsSync, mkdirSync, rmdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { unlessMissing } from "./blobs.ts";
import type { DocumentKey } from "./document-records.ts";
import { FileBlobs } from "./file-blobs.ts";
import { type Content, writeWhole } from "./whole-file.ts";

export const DEFAULT_CACHE_BYTES = 2 ** 30;
/** Longer than a job waits and runs, so a path stays good for whoever was given it. */
const PINNED_MS = 10 * 60_000;
/** This also ends the copies of what another replica has deleted. */
const KEPT_MS = 60 * 60_000;
/** A trim leaves room, so that the next write does not start another. */
const TRIMMED_SHARE = 0.8;

export class BlobCache {
  readonly files: FileBlobs;
  readonly #root: string;
  readonly #maxBytes: number;
  readonly #timer: NodeJS.Timeout;
  /** How many bytes may be added before the next trim. */
  #room = 0;
  #trimming: Promise<void> | undefined;

  constructor(root: string, maxBytes = DEFAULT_CACHE_BYTES) {
    this.files = new FileBlobs(root);
    this.#root = root;
    this.#maxBytes = maxBytes;
    this.#timer = setInterval(() => this.#trimSoon(), PINNED_MS).unref();
  }

  #path({ workspace, id }: DocumentKey, name: string): string {
    return join(this.#root, workspace, id, name);
  }

  /** Undefined if there is no copy. */
  pin(key: DocumentKey, name: string): string | undefined {
    const [path, now] = [this.#path(key, name), new Date()];
    try {
      utimesSync(path, now, now);
      return path;
    } catch (error) {
      return unlessMissing(error as NodeJS.ErrnoException);
    }
  }

  async add(key: DocumentKey, name: string, content: Content, { isPinned }: { isPinned: boolean }): Promise<string> {
    const path = this.#path(key, name);
    if (!isPinned && existsSync(path)) return path;
    mkdirSync(dirname(path), { recursive: true });
    // Durable, since a copy that a power cut left short would be served as the blob.
    await writeWhole(path, content, { durable: true, modified: new Date(Date.now() - (isPinned ? 0 : PINNED_MS)) });
    this.#room -= statSync(path).size;
    if (this.#room < 0) this.#trimSoon();
    return path;
  }

  #trimSoon(): void {
    this.#trimming ??= this.trim()
      // The next write or the timer tries again.
      .catch(() => undefined)
      .finally(() => {
        this.#trimming = undefined;
        if (this.#room < 0) this.#trimSoon();
      });
  }

  /** Least recently used first. Pinned files stay even where that passes the bound. */
  async trim(): Promise<void> {
    // What is added meanwhile may be missed by the count, so it is taken from the room that results.
    this.#room = 0;
    const copies: { path: string; size: number; mtimeMs: number }[] = [];
    for (const entry of await readdir(this.#root, { recursive: true })) {
      const path = join(this.#root, entry);
      const found = statSync(path, { throwIfNoEntry: false });
      if (found?.isFile()) copies.push({ path, size: found.size, mtimeMs: found.mtimeMs });
      if (copies.length % 500 === 0) await setImmediate();
    }
    let total = copies.reduce((sum, { size }) => sum + size, 0);
    for (const { path, size } of copies.sort((one, other) => one.mtimeMs - other.mtimeMs)) {
      // Read again, with no wait before the removal: it may have been pinned meanwhile.
      const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
      const isSpare = age >= PINNED_MS && total > this.#maxBytes * TRIMMED_SHARE && !path.endsWith(".partial");
      if (!isSpare && age < KEPT_MS) continue;
      rmSync(path, { force: true });
      total -= size;
      removeIfEmpty(dirname(path));
      await setImmediate();
    }
    this.#room += Math.max(this.#maxBytes - total, this.#maxBytes * (1 - TRIMMED_SHARE));
  }

  close(): void {
    clearInterval(this.#timer);
  }
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It holds other copies.
  }
}
