// What makes one query mean the same on SQLite and on PostgreSQL.
import { createHash } from "node:crypto";
import { type Kysely, Migrator, type RawBuilder } from "kysely";
import { StoreError } from "./errors.ts";
import { MIGRATIONS, type Tables } from "./schema.ts";

export interface Database {
  db: Kysely<Tables>;
  /** Milliseconds since 1970 by the database's clock, which is the one that all replicas share. */
  now: RawBuilder<number>;
}

/** At three bytes each, well within a row of a PostgreSQL index. */
const INDEXED_CHARACTERS = 400;

/** Neither database keeps a NUL or half a surrogate pair. JSON escapes both, so bodies lose nothing. */
export function storable(parameter: unknown): unknown {
  return typeof parameter === "string" ? parameter.toWellFormed().replaceAll("\0", "\ufffd") : parameter;
}

/** Stands for a text of any length in a key. */
export function indexable(text: string): string {
  return text.length <= INDEXED_CHARACTERS ? text : `sha256:${createHash("sha256").update(text).digest("hex")}`;
}

/**
 * Makes other transactions that ask for this name wait until this one ends. PostgreSQL runs writers side by side, so
 * whatever writes on the strength of what it has read needs this.
 */
export async function takeLock(transaction: Kysely<Tables>, name: string): Promise<void> {
  await transaction
    .insertInto("locks")
    .values({ name })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ name }))
    .execute();
}

/** A transaction that begins with `takeLock`. */
export function withLock<Result>(
  db: Kysely<Tables>,
  name: string,
  work: (transaction: Kysely<Tables>) => Promise<Result>,
): Promise<Result> {
  return db.transaction().execute(async (transaction) => {
    await takeLock(transaction, name);
    return work(transaction);
  });
}

export async function migrate(db: Kysely<Tables>, migrationTableSchema?: string): Promise<void> {
  const provider = { getMigrations: async () => MIGRATIONS };
  const { error } = await new Migrator({ db, provider, migrationTableSchema }).migrateToLatest();
  if (/previously executed migration .* is missing/.test(`${error}`)) {
    throw new StoreError("The records were written by a newer Galley. Upgrade this one.");
  }
  if (error) throw error;
}
