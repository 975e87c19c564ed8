import type { Kysely, RawBuilder, UpdateQueryBuilder, UpdateResult } from "kysely";
import { type Database, withLock } from "./database.ts";
import type { DocumentKey } from "./document-records.ts";
import type { Tables } from "./schema.ts";

const PAGE = 100;

/** One document that a batch is to make. Its id is chosen ahead, so making it twice is impossible. */
export interface BatchItem {
  document_id: string;
  position: number;
  line: number;
  /** Recognises the item when its rows are sent again. */
  identity: string;
  /** Of its data. */
  digest: string;
  state: "pending" | "failed" | "done" | "deleted";
  /** What to print; dropped once the document holds it. */
  job: string | null;
  error: string | null;
}

export type ItemHead = Omit<BatchItem, "job" | "error">;

export interface BatchTables {
  batches: {
    workspace: string;
    id: string;
    body: string;
    /** A call stops when this changes. */
    cancels: number;
    runner: string | null;
    /** By the database's clock. */
    runner_until: number | null;
  };
  batch_items: BatchItem & { workspace: string; batch_id: string };
}

export interface ItemChanges {
  remove: string[];
  add: BatchItem[];
  move: Pick<BatchItem, "document_id" | "position" | "line">[];
}

export class BatchRecords<Revision> {
  readonly #db: Kysely<Tables>;
  readonly #now: RawBuilder<number>;

  constructor({ db, now }: Database) {
    this.#db = db;
    this.#now = now;
  }

  /** Two writers of many items could each hold a row that the other needs. */
  #changeItems(workspace: string, work: (db: Kysely<Tables>) => Promise<unknown>): Promise<void> {
    return withLock(this.#db, `batches/${workspace}`, async (db) => void (await work(db)));
  }

  #update({ workspace, id }: DocumentKey): UpdateQueryBuilder<Tables, "batches", "batches", UpdateResult> {
    return this.#db.updateTable("batches").where((where) => where.and({ workspace, id }));
  }

  #updateItems(
    match: Partial<Tables["batch_items"]> & { workspace: string },
    db = this.#db,
  ): UpdateQueryBuilder<Tables, "batch_items", "batch_items", UpdateResult> {
    return db.updateTable("batch_items").where((where) => where.and(match));
  }

  find({ workspace, id }: DocumentKey): Promise<Tables["batches"] | undefined> {
    return this.#db
      .selectFrom("batches")
      .selectAll()
      .where((where) => where.and({ workspace, id }))
      .executeTakeFirst();
  }

  /** The first of two callers wins. */
  async create({ workspace, id }: DocumentKey, body: string): Promise<void> {
    await this.#db
      .insertInto("batches")
      .values({ workspace, id, body, cancels: 0 })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  /** Takes the right to work on the batch, or renews it. It lapses by itself, as after a kill. */
  async lease(key: DocumentKey, runner: string, durationMs: number): Promise<boolean> {
    const now = this.#now;
    const { numUpdatedRows } = await this.#update(key)
      .set((row) => ({ runner, runner_until: row(now, "+", durationMs) }))
      .where((where) =>
        where.or([where("runner", "is", null), where("runner", "=", runner), where("runner_until", "<", now)]),
      )
      .executeTakeFirst();
    return numUpdatedRows > 0n;
  }

  async release(key: DocumentKey, runner: string): Promise<void> {
    await this.#update(key).set({ runner: null }).where("runner", "=", runner).execute();
  }

  async cancel(key: DocumentKey): Promise<void> {
    await this.#update(key)
      .set((row) => ({ cancels: row("cancels", "+", 1) }))
      .execute();
  }

  revise({ workspace, id }: DocumentKey, body: string, { remove, add, move }: ItemChanges): Promise<void> {
    return this.#changeItems(workspace, async (db) => {
      await db
        .updateTable("batches")
        .set({ body })
        .where((where) => where.and({ workspace, id }))
        .execute();
      for (let start = 0; start < remove.length; start += PAGE) {
        const ids = remove.slice(start, start + PAGE);
        await db.deleteFrom("batch_items").where("workspace", "=", workspace).where("document_id", "in", ids).execute();
      }
      for (let start = 0; start < add.length; start += PAGE) {
        const rows = add.slice(start, start + PAGE).map((item) => ({ ...item, workspace, batch_id: id }));
        await db.insertInto("batch_items").values(rows).execute();
      }
      for (const { document_id, ...place } of move) {
        await this.#updateItems({ workspace, document_id }, db).set(place).execute();
      }
    });
  }

  /** An item is done once its document exists, so a kill at any moment leaves nothing in between. */
  settle({ workspace, id }: DocumentKey): Promise<void> {
    return this.#changeItems(workspace, (db) =>
      this.#updateItems({ workspace, batch_id: id }, db)
        .set({ state: "done", job: null, error: null })
        .where("state", "in", ["pending", "failed"])
        .where(({ exists, selectFrom }) =>
          exists(
            selectFrom("documents")
              .select("id")
              .where("documents.workspace", "=", workspace)
              .whereRef("documents.id", "=", "batch_items.document_id"),
          ),
        )
        .execute(),
    );
  }

  async setOutcome(
    { workspace, id }: DocumentKey,
    outcome: Partial<Pick<BatchItem, "state" | "error">>,
  ): Promise<void> {
    await this.#updateItems({ workspace, document_id: id }).set(outcome).where("state", "!=", "deleted").execute();
  }

  /** Gives the batch that the document was part of. */
  async markDeleted({ workspace, id }: DocumentKey): Promise<DocumentKey | undefined> {
    const item = await this.#updateItems({ workspace, document_id: id })
      .set({ state: "deleted", job: null, error: null })
      .returning("batch_id")
      .executeTakeFirst();
    return item && { workspace, id: item.batch_id };
  }

  erase({ workspace, id }: DocumentKey): Promise<void> {
    return this.#changeItems(workspace, async (db) => {
      await db.deleteFrom("batch_items").where("workspace", "=", workspace).where("batch_id", "=", id).execute();
      await db.deleteFrom("batches").where("workspace", "=", workspace).where("id", "=", id).execute();
    });
  }

  /** In order and a page at a time, each with its document's latest revision. */
  async *items({ workspace, id }: DocumentKey): AsyncGenerator<BatchItem & { revision: Revision | undefined }> {
    for (let after = -1; ; ) {
      const page = await this.#db
        .selectFrom("batch_items as item")
        .leftJoin("documents", (join) =>
          join
            .on("documents.workspace", "=", workspace)
            .onRef("id", "=", "item.document_id")
            .on("deleted_at", "is", null),
        )
        .leftJoin("revisions", (join) =>
          join
            .on("revisions.workspace", "=", workspace)
            .onRef("revisions.document_id", "=", "documents.id")
            .onRef("revisions.number", "=", "documents.revision"),
        )
        .select(["item.document_id", "position", "line", "identity", "digest", "state", "job", "error", "body"])
        .where((where) => where.and({ "item.workspace": workspace, batch_id: id }))
        .where("position", ">", after)
        .orderBy("position")
        .limit(PAGE)
        .execute();
      for (const { body, ...item } of page) yield { ...item, revision: body === null ? undefined : JSON.parse(body) };
      const last = page[PAGE - 1];
      if (!last) return;
      after = last.position;
    }
  }

  heads({ workspace, id }: DocumentKey): Promise<ItemHead[]> {
    return this.#db
      .selectFrom("batch_items")
      .select(["document_id", "position", "line", "identity", "digest", "state"])
      .where((where) => where.and({ workspace, batch_id: id }))
      .orderBy("position")
      .execute();
  }
}
