import type { Kysely } from "kysely";

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("files")
    .addColumn("workspace", "text", (column) => column.notNull())
    .addColumn("id", "text", (column) => column.notNull())
    .addColumn("expires_at", "text")
    .addColumn("content", "text")
    .addPrimaryKeyConstraint("files_key", ["workspace", "id"])
    .execute();
  await db.schema.createIndex("files_by_expiry").on("files").column("expires_at").execute();
  await db.schema
    .createTable("batches")
    .addColumn("workspace", "text", (column) => column.notNull())
    .addColumn("id", "text", (column) => column.notNull())
    .addColumn("body", "text", (column) => column.notNull())
    .addColumn("cancels", "integer", (column) => column.notNull())
    .addColumn("runner", "text")
    .addColumn("runner_until", "text")
    .addPrimaryKeyConstraint("batches_key", ["workspace", "id"])
    .execute();
  await db.schema
    .createTable("batch_items")
    .addColumn("workspace", "text", (column) => column.notNull())
    .addColumn("document_id", "text", (column) => column.notNull())
    .addColumn("batch_id", "text", (column) => column.notNull())
    .addColumn("position", "integer", (column) => column.notNull())
    .addColumn("line", "integer", (column) => column.notNull())
    .addColumn("identity", "text", (column) => column.notNull())
    .addColumn("digest", "text", (column) => column.notNull())
    .addColumn("state", "text", (column) => column.notNull())
    .addColumn("job", "text")
    .addColumn("error", "text")
    .addPrimaryKeyConstraint("batch_items_key", ["workspace", "document_id"])
    .execute();
  await db.schema
    .createIndex("batch_items_in_order")
    .on("batch_items")
    .columns(["workspace", "batch_id", "position"])
    .execute();
}
