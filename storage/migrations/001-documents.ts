import type { Kysely } from "kysely";

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("documents")
    .addColumn("workspace", "text", (column) => column.notNull())
    .addColumn("id", "text", (column) => column.notNull())
    .addColumn("created_at", "text", (column) => column.notNull())
    .addColumn("deleted_at", "text")
    .addColumn("updated_at", "text", (column) => column.notNull())
    .addColumn("revision", "integer", (column) => column.notNull())
    .addColumn("filename", "text", (column) => column.notNull())
    .addColumn("search_text", "text", (column) => column.notNull())
    .addColumn("page_count", "integer", (column) => column.notNull())
    .addColumn("size_bytes", "integer", (column) => column.notNull())
    .addColumn("document_number", "text")
    .addColumn("customer", "text")
    .addColumn("date", "text", (column) => column.notNull())
    .addColumn("finalized_at", "text")
    .addColumn("customer_text", "text", (column) => column.notNull())
    .addColumn("number_text", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("documents_key", ["workspace", "id"])
    .execute();
  await db.schema.createIndex("documents_by_age").on("documents").columns(["workspace", "updated_at", "id"]).execute();
  await db.schema
    .createIndex("documents_deleted")
    .on("documents")
    .column("deleted_at")
    .where("deleted_at", "is not", null)
    .execute();
  await db.schema
    .createTable("revisions")
    .addColumn("workspace", "text", (column) => column.notNull())
    .addColumn("document_id", "text", (column) => column.notNull())
    .addColumn("number", "integer", (column) => column.notNull())
    .addColumn("body", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("revisions_key", ["workspace", "document_id", "number"])
    .execute();
  await db.schema
    .createTable("secrets")
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("value", "text", (column) => column.notNull())
    .execute();
}
