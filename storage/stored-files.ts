import type { Kysely } from "kysely";
import type { Blobs } from "./blobs.ts";
import type { DocumentKey } from "./document-records.ts";
import { blobName } from "./file-blobs.ts";
import type { Tables } from "./schema.ts";

export interface FileTables {
  files: {
    workspace: string;
    id: string;
    /** Null for a file that is kept until it is deleted. */
    expires_at: string | null;
    /** Null until the bytes have arrived. */
    content: string | null;
  };
}

export interface FileContent {
  name: string;
  contentType: string;
  sizeBytes: number;
  blob: string;
}

export interface FileRecord {
  expiresAt: string | null;
  content: FileContent | undefined;
}

/** Files that callers gave by reference. The record comes before the bytes and goes after them, so none is orphaned. */
export class StoredFiles {
  readonly #db: Kysely<Tables>;
  readonly #blobs: Blobs;

  constructor(db: Kysely<Tables>, blobs: Blobs) {
    this.#db = db;
    this.#blobs = blobs;
  }

  async reserve({ workspace, id }: DocumentKey, expiresAt: string): Promise<void> {
    await this.removeExpired();
    await this.#db.insertInto("files").values({ workspace, id, expires_at: expiresAt }).execute();
  }

  /** False if the file already has its bytes, or is gone. */
  async fill(
    key: DocumentKey,
    { name, contentType, bytes }: { name: string; contentType: string; bytes: Uint8Array },
    expiresAt: string | null,
  ): Promise<boolean> {
    const content: FileContent = { name, contentType, sizeBytes: bytes.length, blob: blobName(bytes) };
    await this.#blobs.write(key, new Map([[content.blob, bytes]]));
    const { numUpdatedRows } = await this.#db
      .updateTable("files")
      .set({ content: JSON.stringify(content), expires_at: expiresAt })
      .where((where) => where.and({ workspace: key.workspace, id: key.id, content: null }))
      .executeTakeFirst();
    if (numUpdatedRows === 0n && !(await this.find(key))) await this.#blobs.removeAll(key);
    return numUpdatedRows > 0n;
  }

  async find({ workspace, id }: DocumentKey): Promise<FileRecord | undefined> {
    const row = await this.#db
      .selectFrom("files")
      .selectAll()
      .where((where) => where.and({ workspace, id }))
      .executeTakeFirst();
    if (!row || (row.expires_at !== null && row.expires_at <= new Date().toISOString())) return undefined;
    return { expiresAt: row.expires_at, content: row.content === null ? undefined : JSON.parse(row.content) };
  }

  /** It expires first, so that the next sweep finishes the work after a kill. */
  async remove({ workspace, id }: DocumentKey): Promise<void> {
    await this.#db
      .updateTable("files")
      .set({ expires_at: new Date(0).toISOString() })
      .where((where) => where.and({ workspace, id }))
      .execute();
    await this.removeExpired();
  }

  async removeExpired(): Promise<void> {
    const expired = await this.#db
      .selectFrom("files")
      .select(["workspace", "id"])
      .where("expires_at", "<=", new Date().toISOString())
      .execute();
    for (const key of expired) {
      await this.#blobs.removeAll(key);
      await this.#db
        .deleteFrom("files")
        .where((where) => where.and(key))
        .execute();
    }
  }
}
