import { type Kysely, type RawBuilder, sql } from "kysely";
import { type NumberClaim, Numbers } from "./numbers.ts";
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
  documentNumber?: string | undefined;
  facts?: { customer?: string | undefined; date?: string | undefined } | undefined;
  finalizedAt?: string | undefined;
}

export type DocumentRow = Tables["documents"];

export interface ListOptions {
  query?: string | undefined;
  /** The whole name, exactly. */
  filename?: string | undefined;
  /** Hexadecimal after its "doc_". */
  idPrefix?: string | undefined;
  customer?: string | undefined;
  number?: string | undefined;
  from?: string | undefined;
  to?: string | undefined;
  status?: "draft" | "final" | undefined;
  limit: number;
  after?: { updatedAt: string; id: string } | undefined;
}

/** SQLite folds only ASCII case, so both sides are folded here. */
function searchable(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}

function containing(column: "search_text" | "customer_text" | "number_text", text: string): RawBuilder<boolean> {
  return sql`${sql.ref(column)} like ${`%${searchable(text).replace(/[!%_]/g, "!$&")}%`} escape '!'`;
}

/** Rolls a transaction back. */
const LOST_RACE = new Error("Another writer came first");

/** Makes the revision the document's latest, if it follows the one that is. */
async function moveHead(db: Kysely<Tables>, { workspace, id }: DocumentKey, revision: RevisionHead): Promise<boolean> {
  const { filename, documentNumber = null, facts: { customer = null, date } = {} } = revision;
  const latest = {
    updated_at: revision.createdAt,
    revision: revision.number,
    filename,
    page_count: revision.pageCount,
    size_bytes: revision.sizeBytes,
    document_number: documentNumber,
    customer,
    date: date ?? revision.createdAt.slice(0, 10),
    finalized_at: revision.finalizedAt ?? null,
    search_text: searchable([filename, customer, documentNumber].join("\n")),
    customer_text: searchable(customer ?? ""),
    number_text: searchable(documentNumber ?? ""),
  };
  if (revision.number === 1) {
    const insert = db.insertInto("documents").values({ workspace, id, created_at: revision.createdAt, ...latest });
    return (
      (await insert.onConflict((conflict) => conflict.doNothing()).executeTakeFirst()).numInsertedOrUpdatedRows === 1n
    );
  }
  const previous = { workspace, id, revision: revision.number - 1, deleted_at: null, finalized_at: null };
  const update = db
    .updateTable("documents")
    .set(latest)
    .where((where) => where.and(previous));
  return (await update.executeTakeFirst()).numUpdatedRows === 1n;
}

export class DocumentRecords<Revision extends RevisionHead> {
  readonly #db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  /** False if another writer took this revision or the claimed number first, or the document was deleted. */
  async append(key: DocumentKey, revision: Revision, claim?: NumberClaim): Promise<boolean> {
    try {
      await this.#db.transaction().execute(async (db) => {
        if (!(await moveHead(db, key, revision))) throw LOST_RACE;
        if (claim && !(await new Numbers(db).claim(key, claim))) throw LOST_RACE;
        const row = {
          workspace: key.workspace,
          document_id: key.id,
          number: revision.number,
          body: JSON.stringify(revision),
        };
        await db.insertInto("revisions").values(row).execute();
      });
      return true;
    } catch (error) {
      if (error === LOST_RACE) return false;
      throw error;
    }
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
  list(
    workspace: string,
    { query, filename, idPrefix, customer, number, from, to, status, limit, after }: ListOptions,
  ): Promise<DocumentRow[]> {
    let select = this.#db
      .selectFrom("documents")
      .selectAll()
      .where((where) => where.and({ workspace, deleted_at: null }));
    if (query) select = select.where(containing("search_text", query));
    if (filename) select = select.where("filename", "=", filename);
    if (idPrefix) select = select.where("id", ">=", idPrefix).where("id", "<", `${idPrefix}g`);
    if (customer) select = select.where(containing("customer_text", customer));
    if (number) select = select.where(containing("number_text", number));
    if (from) select = select.where("date", ">=", from);
    if (to) select = select.where("date", "<=", to);
    if (status) select = select.where("finalized_at", status === "final" ? "is not" : "is", null);
    if (after) select = select.where(sql<boolean>`(updated_at, id) < (${after.updatedAt}, ${after.id})`);
    return select.orderBy("updated_at", "desc").orderBy("id", "desc").limit(limit).execute();
  }

  /** False for a final document, which is never deleted. */
  async markDeleted({ workspace, id }: DocumentKey): Promise<boolean> {
    await this.#db
      .updateTable("documents")
      .set({ deleted_at: new Date().toISOString() })
      .where((where) => where.and({ workspace, id, finalized_at: null }))
      .execute();
    return (await this.revisions({ workspace, id }, { limit: 1 })).length === 0;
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
