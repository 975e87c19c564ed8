// An archive is a tar file: a manifest, the blobs, the records as a SQLite file, and a seal over all of them.
import { createHash } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import type { DocumentKey } from "../document-records.ts";

export const FORMAT = 1;
export const MANIFEST = "galley-archive.json";
export const RECORDS = "galley.db";
export const SEAL = "seal.sha256";

export interface Manifest {
  format: number;
  /** The last migration that the records have had. */
  schema: string;
  created_at: string;
}

export interface Contents {
  documents: number;
  blobs: number;
  bytes: number;
}

export function blobEntry({ workspace, id }: DocumentKey, name: string): string {
  return `blobs/${workspace}/${id}/${name}`;
}

/** Undefined for any other entry, and for one that would lead out of its folder. */
export function parseBlobEntry(entry: string): { key: DocumentKey; name: string } | undefined {
  const [, workspace, id, name] = /^blobs\/([^./\\][^/\\]*)\/(\w+)\/(\w+)$/.exec(entry) ?? [];
  return workspace && id && name ? { key: { workspace, id }, name } : undefined;
}

/** The hash of what `sha256sum` would print for the entries, in their order. */
export class Seal {
  readonly #hash = createHash("sha256");

  add(entry: string, digest: string): void {
    this.#hash.update(`${digest}  ${entry}\n`);
  }

  finish(): string {
    return `${this.#hash.digest("hex")}\n`;
  }
}

/** Gives a private path for the records on their way, in the store's own folder. */
export async function withScratchFile<Result>(folder: string, use: (path: string) => Promise<Result>): Promise<Result> {
  const scratch = await mkdtemp(join(folder, "archive-"));
  return use(join(scratch, RECORDS)).finally(() => rm(scratch, { recursive: true, force: true }));
}
