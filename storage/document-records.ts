import { type Kysely, sql } from "kysely";
import type { Tables } from "./schema.ts";

export interface DocumentKey {
  workspace: string;
  id: string;
}

/** The part of a revision that storage reads. It keeps the rest as it is given. */
export interface RevisionHead {
  number: number;
  createdAt: string;
  filename: string;
  pageCount: number;
  sizeBytes: number;
}

export type DocumentRow = Tables["documents"];

export interface ListOptions {
  query?: string | undefined;
  limit: number;
  after?: { updatedAt: string; id: string } | undefined;
}

/** SQLite folds only ASCII case, so both sides are folded here. */
function searchable(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}

export class DocumentRecords<Revision extends RevisionHead> {
  readonly #db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  /** False if another writer took this number first, or the document was deleted. */
  append({ workspace, id }: DocumentKey, revision: Revision): Promise<boolean> {
    const latest = {
      updated_at: revision.createdAt,
      revision: revision.number,
      filename: revision.filename,
      search_text: searchable(revision.filename),
      page_count: revision.pageCount,
      size_bytes: revision.sizeBytes,
    };
    return this.#db.transaction().execute(async (db) => {
      if (revision.number === 1) {
        await db
          .insertInto("documents")
          .values({ workspace, id, created_at: revision.createdAt, ...latest })
          .execute();
      } else {
        const { numUpdatedRows } = await db
          .updateTable("documents")
          .set(latest)
          .where((where) => where.and({ workspace, id, revision: revision.number - 1, deleted_at: null }))
          .executeTakeFirst();
        if (numUpdatedRows === 0n) return false;
      }
      await db
        .insertInto("revisions")
        .values({ workspace, document_id: id, number: revision.number, body: JSON.stringify(revision) })
        .execute();
      return true;
    });
  }

  /** Newest first. */
  async revisions(
    { workspace, id }: DocumentKey,
    { after = 0, upTo, limit }: { after?: number; upTo?: number | undefined; limit?: number },
  ): Promise<Revision[]> {
    const rows = await this.#db
      .selectFrom("revisions")
      .innerJoin("documents", (join) =>
        join.onRef("documents.workspace", "=", "revisions.workspace").onRef("id", "=", "document_id"),
      )
      .select("body")
      .where((where) => where.and({ "revisions.workspace": workspace, document_id: id, deleted_at: null }))
      .where("number", ">", after)
      .$if(upTo !== undefined, (query) => query.where("number", "<=", upTo ?? 0))
      .orderBy("number", "desc")
      .$if(limit !== undefined, (query) => query.limit(limit ?? 0))
      .execute();
    return rows.map((row) => JSON.parse(row.body) as Revision);
  }

  /** Most recently changed first. */
  list(workspace: string, { query, limit, after }: ListOptions): Promise<DocumentRow[]> {
    let select = this.#db
      .selectFrom("documents")
      .selectAll()
      .where((where) => where.and({ workspace, deleted_at: null }));
    if (query) {
      const pattern = `%${searchable(query).replace(/[!%_]/g, "!$&")}%`;
      select = select.where(sql<boolean>`search_text like ${pattern} escape '!'`);
    }
    if (after) select = select.where(sql<boolean>`(updated_at, id) < (${after.updatedAt}, ${after.id})`);
    return select.orderBy("updated_at", "desc").orderBy("id", "desc").limit(limit).execute();
  }

  async markDeleted(key: DocumentKey): Promise<void> {
    await this.#db
      .updateTable("documents")
      .set({ deleted_at: new Date().toISOString() })
      .where((where) => where.and({ workspace: key.workspace, id: key.id }))
      .execute();
  }

  markedDeleted(): Promise<DocumentKey[]> {
    return this.#db.selectFrom("documents").select(["workspace", "id"]).where("deleted_at", "is not", null).execute();
  }

  erase({ workspace, id }: DocumentKey): Promise<void> {
    return this.#db.transaction().execute(async (db) => {
      await db
        .deleteFrom("revisions")
        .where((where) => where.and({ workspace, document_id: id }))
        .execute();
      await db
        .deleteFrom("documents")
        .where((where) => where.and({ workspace, id }))
        .execute();
    });
  }
}
