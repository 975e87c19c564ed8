import { randomBytes } from "node:crypto";
import { join } from "node:path";
import type { Kysely } from "kysely";
import { Access } from "./access.ts";
import { type Backing, openBacking, type RemoteSettings } from "./backing.ts";
import { BatchCopies } from "./batch-copies.ts";
import { BatchRecords } from "./batch-records.ts";
import type { Blobs } from "./blobs.ts";
import { type DocumentKey, DocumentRecords, type RevisionHead } from "./document-records.ts";
import { FileCopies } from "./file-copies.ts";
import { Library } from "./library.ts";
import { Numbers } from "./numbers.ts";
import { checkPairing } from "./pairing.ts";
import { RenderLogs } from "./render-logs.ts";
import type { Tables } from "./schema.ts";
import { SettingsRecords } from "./settings.ts";
import { StoredFiles } from "./stored-files.ts";
import { sweepIfDue } from "./sweep.ts";
import { Tenancy } from "./tenancy.ts";

const TIDY_EVERY_MS = 10 * 60_000;

/** Everything Galley keeps. Any number of processes may share it. */
export class Store<Revision extends RevisionHead> {
  readonly documents: DocumentRecords<Revision>;
  readonly numbers: Numbers;
  readonly settings: SettingsRecords;
  readonly logs: RenderLogs;
  readonly blobs: Blobs;
  readonly copies: FileCopies;
  readonly files: StoredFiles;
  readonly batches: BatchRecords<Revision>;
  readonly batchCopies: BatchCopies;
  readonly access: Access;
  readonly tenancy: Tenancy;
  readonly #db: Kysely<Tables>;
  readonly #backing: Backing;
  #timer: NodeJS.Timeout | undefined;

  private constructor(backing: Backing) {
    const { db, blobs, folder } = backing;
    this.#backing = backing;
    this.#db = db;
    this.documents = new DocumentRecords(db);
    this.access = new Access(db);
    this.tenancy = new Tenancy(db);
    this.numbers = new Numbers(db);
    this.settings = new SettingsRecords(db);
    this.logs = new RenderLogs(db);
    this.blobs = this.tenancy.usage.counted(blobs);
    this.copies = new FileCopies(join(folder, "files"));
    this.files = new StoredFiles(db, this.blobs);
    this.batches = new BatchRecords(backing);
    this.batchCopies = new BatchCopies(join(folder, "files"));
  }

  static async open<Revision extends RevisionHead>(folder: string, remote?: RemoteSettings): Promise<Store<Revision>> {
    const store = new Store<Revision>(await openBacking(folder, remote));
    await store.#finishDeletions();
    return store;
  }

  async #finishDeletions(): Promise<void> {
    for (const key of await this.documents.markedDeleted()) await this.deleteDocument(key);
    await this.files.removeExpired();
  }

  /** From now on, clears up after kills and outages, here or on another replica. */
  keepTidy(onFailure: (error: unknown) => void): void {
    const tidy = (): Promise<void> =>
      this.#finishDeletions()
        .then(() => sweepIfDue({ ...this.#backing, blobs: this.blobs }))
        .catch(onFailure);
    this.#timer = setInterval(tidy, TIDY_EVERY_MS).unref();
  }

  /** Fails unless both the database and the blobs answer. */
  check(): Promise<void> {
    return checkPairing(this.#db, this.blobs);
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

  async close(): Promise<void> {
    clearInterval(this.#timer);
    const flushes = [this.logs.flush(), this.tenancy.usage.flush()];
    await Promise.allSettled(flushes);
    await this.#backing.close();
    await Promise.all(flushes);
  }
}
