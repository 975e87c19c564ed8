import type { Kysely } from "kysely";

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("link_revocations")
    .addColumn("workspace", "text", (column) => column.notNull())
    .addColumn("id", "text", (column) => column.notNull())
    .addColumn("revoked_at", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("link_revocations_key", ["workspace", "id"])
    .execute();
  await db.schema
    .createTable("blob_sizes")
    .addColumn("workspace", "text", (column) => column.notNull())
    .addColumn("id", "text", (column) => column.notNull())
    .addColumn("name", "text", (column) => column.notNull())
    .addColumn("bytes", "integer", (column) => column.notNull())
    .addColumn("written_at", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("blob_sizes_key", ["workspace", "id", "name"])
    .execute();
  await db.schema
    .createTable("blob_totals")
    .addColumn("workspace", "text", (column) => column.primaryKey())
    .addColumn("bytes", "integer", (column) => column.notNull())
    .execute();
}
