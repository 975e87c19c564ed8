// Opens the database and the blobs that the settings name. Each kind's library loads only if it is used.
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Blobs } from "./blobs.ts";
import type { Database } from "./database.ts";
import { FileBlobs } from "./file-blobs.ts";
import { pair } from "./pairing.ts";
import type { S3Settings } from "./s3-blobs.ts";
import { openSqlite } from "./sqlite.ts";

/** Whatever is absent is kept in the store's folder. */
export interface RemoteSettings {
  databaseUrl?: string | undefined;
  s3?: S3Settings | undefined;
}

export interface Backing extends Database {
  blobs: Blobs;
  folder: string;
  close(): Promise<void>;
}

export async function openBacking(folder: string, { databaseUrl, s3 }: RemoteSettings = {}): Promise<Backing> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const blobs = s3
    ? new (await import("./s3-blobs.ts")).S3Blobs(s3, join(folder, "cache"))
    : new FileBlobs(join(folder, "blobs"));
  const { db, now } = databaseUrl
    ? await (await import("./postgres.ts")).openPostgres(databaseUrl)
    : await openSqlite(join(folder, "galley.db"));
  const close = (): Promise<void> => db.destroy().finally(() => blobs.close());
  try {
    await pair(db, blobs, s3 ? `s3://${s3.bucket}/${s3.prefix}` : join(folder, "blobs"));
  } catch (error) {
    await close();
    throw error;
  }
  return { db, now, blobs, folder, close };
}
