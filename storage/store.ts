import { randomBytes } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Kysely } from "kysely";
import { Access } from "./access.ts";
import { BatchCopies } from "./batch-copies.ts";
import { BatchRecords } from "./batch-records.ts";
import { type DocumentKey, DocumentRecords, type RevisionHead } from "./document-records.ts";
import { FileBlobs } from "./file-blobs.ts";
import { FileCopies } from "./file-copies.ts";
import { Library } from "./library.ts";
import { Numbers } from "./numbers.ts";
import { RenderLogs } from "./render-logs.ts";
import type { Tables } from "./schema.ts";
import { SettingsRecords } from "./settings.ts";
import { openSqlite } from "./sqlite.ts";
import { StoredFiles } from "./stored-files.ts";
import { Tenancy } from "./tenancy.ts";

/** Everything Galley keeps, in one folder that several processes may share. */
export class Store<Revision extends RevisionHead> {
  readonly documents: DocumentRecords<Revision>;
  readonly numbers: Numbers;
  readonly settings: SettingsRecords;
  readonly logs: RenderLogs;
  readonly blobs: FileBlobs;
  readonly copies: FileCopies;
  readonly files: StoredFiles;
  readonly batches: BatchRecords<Revision>;
  readonly batchCopies: BatchCopies;
  readonly access: Access;
  readonly tenancy: Tenancy;
  readonly #db: Kysely<Tables>;

  private constructor(db: Kysely<Tables>, folder: string) {
    this.#db = db;
    this.documents = new DocumentRecords(db);
    this.access = new Access(db);
    this.tenancy = new Tenancy(db);
    this.numbers = new Numbers(db);
    this.settings = new SettingsRecords(db);
    this.logs = new RenderLogs(db);
    this.blobs = new FileBlobs(join(folder, "blobs"));
    this.copies = new FileCopies(join(folder, "files"));
    this.files = new StoredFiles(db, this.blobs);
    this.batches = new BatchRecords(db);
    this.batchCopies = new BatchCopies(join(folder, "files"));
  }

  static async open<Revision extends RevisionHead>(folder: string): Promise<Store<Revision>> {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const store = new Store<Revision>(await openSqlite(join(folder, "galley.db")), folder);
    for (const key of await store.documents.markedDeleted()) await store.deleteDocument(key);
    await store.files.removeExpired();
    return store;
  }

  library(workspace: string): Library {
    return new Library(this.#db, workspace);
  }

  /** A random value that is made once and is then the same for every process. */
  async secret(name: string): Promise<string> {
    const { value } = await this.#db
      .insertInto("secrets")
      .values({ name, value: randomBytes(32).toString("hex") })
      .onConflict((conflict) => conflict.column("name").doUpdateSet({ name }))
      .returning("value")
      .executeTakeFirstOrThrow();
    return value;
  }

  /** False for a final document, which stays. */
  async deleteDocument(key: DocumentKey): Promise<boolean> {
    if (!(await this.documents.markDeleted(key))) return false;
    await Promise.all([this.blobs.removeAll(key), this.copies.removeAll(key)]);
    const batch = await this.batches.markDeleted(key);
    if (batch) await this.batchCopies.removeAll(batch);
    await this.documents.erase(key);
    return true;
  }

  close(): Promise<void> {
    return this.logs.flush().finally(() => this.#db.destroy());
  }
}
