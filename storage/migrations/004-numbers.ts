import type { Kysely } from "kysely";

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("numbers")
    .addColumn("workspace", "text", (column) => column.notNull())
    .addColumn("scope", "text", (column) => column.notNull())
    .addColumn("number", "text", (column) => column.notNull())
    .addColumn("document_id", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("numbers_key", ["workspace", "scope", "number"])
    .execute();
  await db.schema
    .createTable("counters")
    .addColumn("workspace", "text", (column) => column.notNull())
    .addColumn("series", "text", (column) => column.notNull())
    .addColumn("next", "integer", (column) => column.notNull())
    .addPrimaryKeyConstraint("counters_key", ["workspace", "series"])
    .execute();
  await db.schema
    .createTable("settings")
    .addColumn("workspace", "text", (column) => column.primaryKey())
    .addColumn("body", "text", (column) => column.notNull())
    .execute();
}
