import type { Kysely } from "kysely";

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("locks")
    .addColumn("name", "text", (column) => column.primaryKey())
    .execute();
  await db.schema
    .createTable("pairing")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("is_marked", "integer", (column) => column.notNull())
    .addColumn("swept_at", "integer", (column) => column.notNull())
    .execute();
  await db.schema.alterTable("render_logs").addColumn("api_key_id", "text").execute();
  // A lease lasts seconds, so none is worth converting.
  await db.schema.alterTable("batches").dropColumn("runner_until").execute();
  await db.schema.alterTable("batches").addColumn("runner_until", "integer").execute();
}
