// How many bytes each workspace stores.
import { type Kysely, sql } from "kysely";
import type { DocumentKey } from "./document-records.ts";
import type { Tables } from "./schema.ts";

export interface UsageTables {
  /** By name, because a blob that is written twice is stored once. */
  blob_sizes: { workspace: string; id: string; name: string; bytes: number; written_at: string };
  /** The sum of a workspace's `blob_sizes`. */
  blob_totals: { workspace: string; bytes: number };
}

type BlobSize = UsageTables["blob_sizes"];

interface BlobWriter {
  write(key: DocumentKey, blobs: ReadonlyMap<string, Uint8Array>): Promise<void>;
  removeAll(key: DocumentKey): Promise<void>;
}

const WRITE_DELAY_MS = 1000;
const ROWS_IN_A_STATEMENT = 200;

function sumOf(rows: { bytes: number }[]): number {
  return rows.reduce((sum, { bytes }) => sum + bytes, 0);
}

async function addToTotal(db: Kysely<Tables>, workspace: string, bytes: number): Promise<void> {
  await db
    .insertInto("blob_totals")
    .values({ workspace, bytes })
    .onConflict((conflict) => conflict.column("workspace").doUpdateSet({ bytes: sql`blob_totals.bytes + ${bytes}` }))
    .execute();
}

/** Gives how much more is stored. */
async function replaceSizes(db: Kysely<Tables>, workspace: string, rows: BlobSize[]): Promise<number> {
  const replaced = await db
    .deleteFrom("blob_sizes")
    .where("workspace", "=", workspace)
    .where("id", "in", [...new Set(rows.map(({ id }) => id))])
    .where((where) => where.or(rows.map(({ id, name }) => where.and({ id, name }))))
    .returning("bytes")
    .execute();
  await db.insertInto("blob_sizes").values(rows).execute();
  return sumOf(rows) - sumOf(replaced);
}

/** Sizes wait a moment and are written together, so that no render waits for the disk on their account. */
export class Usage {
  readonly #db: Kysely<Tables>;
  readonly #waiting = new Map<string, BlobSize>();
  #timer: NodeJS.Timeout | undefined;
  #written: Promise<unknown> = Promise.resolve();

  constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  /** From now on, counts what is written to the blob store and removed from it. */
  counted<Blobs extends BlobWriter>(store: Blobs): Blobs {
    const [write, removeAll] = [store.write.bind(store), store.removeAll.bind(store)];
    return Object.assign(store, {
      write: (key, blobs) => write(key, blobs).then(() => this.#note(key, blobs)),
      removeAll: (key) => removeAll(key).then(() => this.#forget(key)),
    } satisfies BlobWriter);
  }

  /**
   * Blobs, every version of the templates and components, and the rows that batches have still to print.
   * It writes nothing, so until `flush` a blob that was just written again counts twice.
   */
  async bytesOf(workspace: string): Promise<number> {
    const waiting = sumOf([...this.#waiting.values()].filter((row) => row.workspace === workspace));
    const { rows } = await sql<{ bytes: number | string | null }>`
      select bytes from blob_totals where workspace = ${workspace}
      union all select sum(octet_length(body)) from library_versions where workspace = ${workspace}
      union all select sum(octet_length(body)) from batches where workspace = ${workspace}
      union all select sum(octet_length(job)) from batch_items where workspace = ${workspace}`.execute(this.#db);
    return waiting + sumOf(rows.map(({ bytes }) => ({ bytes: Number(bytes) })));
  }

  /** One process may write the sizes of a document that another has deleted meanwhile. This takes them out again. */
  dropOrphans(workspace: string, writtenBefore: Date): Promise<void> {
    return this.#change(workspace, async (db) => {
      let orphans = db
        .deleteFrom("blob_sizes")
        .where("workspace", "=", workspace)
        .where("written_at", "<", writtenBefore.toISOString());
      for (const owners of ["documents", "files"] as const) {
        const owner = db
          .selectFrom(owners)
          .select("id")
          .where("workspace", "=", workspace)
          .where("id", "=", sql.ref<string>("blob_sizes.id"));
        orphans = orphans.where(({ not, exists }) => not(exists(owner)));
      }
      return -sumOf(await orphans.returning("bytes").execute());
    });
  }

  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const writing = this.#written.then(() => this.#writeWaiting());
    this.#written = writing.catch(() => undefined);
    return writing;
  }

  #note({ workspace, id }: DocumentKey, blobs: ReadonlyMap<string, Uint8Array>): void {
    const now = new Date().toISOString();
    for (const [name, { length: bytes }] of blobs) {
      this.#waiting.set(`${workspace}/${id}/${name}`, { workspace, id, name, bytes, written_at: now });
    }
    // What fails to be written stays waiting, and still counts.
    this.#timer ??= setTimeout(() => this.flush().catch(() => undefined), WRITE_DELAY_MS).unref();
  }

  async #writeWaiting(): Promise<void> {
    const waiting = [...this.#waiting];
    for (const workspace of new Set(waiting.map(([, row]) => row.workspace))) {
      const own = waiting.filter(([, row]) => row.workspace === workspace);
      await this.#change(workspace, async (db) => {
        const rows = own.map(([, row]) => row);
        let added = 0;
        while (rows.length > 0) added += await replaceSizes(db, workspace, rows.splice(0, ROWS_IN_A_STATEMENT));
        return added;
      });
      for (const [name, row] of own) if (this.#waiting.get(name) === row) this.#waiting.delete(name);
    }
  }

  async #forget({ workspace, id }: DocumentKey): Promise<void> {
    for (const [name, row] of this.#waiting) {
      if (row.workspace === workspace && row.id === id) this.#waiting.delete(name);
    }
    await this.#written;
    await this.#change(workspace, async (db) => {
      const sizes = db.deleteFrom("blob_sizes").where((where) => where.and({ workspace, id }));
      return -sumOf(await sizes.returning("bytes").execute());
    });
  }

  /** Writing the total first locks its row, so that processes change one workspace's sizes in turn. */
  #change(workspace: string, changeSizes: (db: Kysely<Tables>) => Promise<number>): Promise<void> {
    return this.#db.transaction().execute(async (db) => {
      await addToTotal(db, workspace, 0);
      await addToTotal(db, workspace, await changeSizes(db));
    });
  }
}
