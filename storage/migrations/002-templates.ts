import type { Kysely } from "kysely";

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("library_items")
    .addColumn("workspace", "text", (column) => column.notNull())
    .addColumn("id", "text", (column) => column.notNull())
    .addColumn("shelf", "text", (column) => column.notNull())
    .addColumn("handle", "text", (column) => column.notNull())
    .addColumn("name", "text", (column) => column.notNull())
    .addColumn("version", "integer", (column) => column.notNull())
    .addPrimaryKeyConstraint("library_items_key", ["workspace", "id"])
    .addUniqueConstraint("library_items_handle", ["workspace", "shelf", "handle"])
    .execute();
  await db.schema
    .createTable("library_versions")
    .addColumn("workspace", "text", (column) => column.notNull())
    .addColumn("id", "text", (column) => column.notNull())
    .addColumn("version", "integer", (column) => column.notNull())
    .addColumn("body", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("library_versions_key", ["workspace", "id", "version"])
    .execute();
  await db.schema
    .createTable("library_uses")
    .addColumn("workspace", "text", (column) => column.notNull())
    .addColumn("id", "text", (column) => column.notNull())
    .addColumn("target", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("library_uses_key", ["workspace", "id", "target"])
    .execute();
  await db.schema.createIndex("library_uses_by_target").on("library_uses").columns(["workspace", "target"]).execute();
  await db.schema
    .createTable("render_logs")
    .addColumn("workspace", "text", (column) => column.notNull())
    .addColumn("id", "text", (column) => column.notNull())
    .addColumn("created_at", "text", (column) => column.notNull())
    .addColumn("status", "text", (column) => column.notNull())
    .addColumn("template_id", "text")
    .addColumn("template_name", "text")
    .addColumn("document_id", "text")
    .addColumn("duration_ms", "integer", (column) => column.notNull())
    .addColumn("size_bytes", "integer")
    .addColumn("error", "text")
    .addPrimaryKeyConstraint("render_logs_key", ["workspace", "id"])
    .execute();
  await db.schema.createIndex("render_logs_by_age").on("render_logs").column("created_at").execute();
}
