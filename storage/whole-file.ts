// Calls that only reach the system's cache take microseconds, less than a trip through Node's thread pool, so they
// are made directly. Only flushing waits for the disk.
import { randomUUID } from "node:crypto";
import { closeSync, fsync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

const flush = promisify(fsync);

export async function flushFolder(folder: string): Promise<void> {
  // Windows cannot open a folder to flush it; NTFS journals the change itself.
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  await flush(descriptor).finally(() => closeSync(descriptor));
}

async function write(path: string, bytes: Uint8Array, durable: boolean): Promise<void> {
  const descriptor = openSync(path, "w");
  try {
    writeFileSync(descriptor, bytes);
    if (durable) await flush(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** No reader ever sees a part of the file. With `durable`, its bytes are on the disk before it has its name. */
export async function writeWhole(path: string, bytes: Uint8Array, { durable }: { durable: boolean }): Promise<void> {
  const partial = join(dirname(path), `${randomUUID()}.partial`);
  try {
    await write(partial, bytes, durable);
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}
