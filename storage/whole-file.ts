// Calls that only reach the system's cache take microseconds, less than a trip through Node's thread pool, so they
// are made directly. Only flushing and large files wait for the disk.
import { randomUUID } from "node:crypto";
import { closeSync, constants, fsync, openSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { copyFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

const flush = promisify(fsync);

async function flushPath(path: string, flags: string): Promise<void> {
  const descriptor = openSync(path, flags);
  await flush(descriptor).finally(() => closeSync(descriptor));
}

export async function flushFolder(folder: string): Promise<void> {
  // Windows cannot open a folder to flush it; NTFS journals the change itself.
  if (process.platform !== "win32") await flushPath(folder, "r");
}

/** Bytes, whole or as they arrive, or the file to copy them from. */
export type Content = Uint8Array | AsyncIterable<Uint8Array> | { path: string };

const LARGE_BYTES = 4 * 2 ** 20;

export interface WriteOptions {
  /** The bytes are on the disk before the file has its name. */
  durable: boolean;
  modified?: Date;
  /** Gives the finished file its name. By default it replaces a file that has the name. */
  publish?: (partial: string, path: string) => void;
}

async function write(path: string, content: Content): Promise<void> {
  if ("path" in content) await copyFile(content.path, path, constants.COPYFILE_FICLONE);
  else if (!(content instanceof Uint8Array) || content.length > LARGE_BYTES) await writeFile(path, content);
  else writeFileSync(path, content);
}

/** No reader ever sees a part of the file. */
export async function writeWhole(path: string, content: Content, options: WriteOptions): Promise<void> {
  const { durable, modified, publish = renameSync } = options;
  const partial = join(dirname(path), `${randomUUID()}.partial`);
  try {
    await write(partial, content);
    if (modified) utimesSync(partial, modified, modified);
    if (durable) await flushPath(partial, "r+");
    publish(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}
