import { setTimeout as delay } from "node:timers/promises";
import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  SqliteAdapter,
  type SqliteDatabase,
  SqliteDriver,
  SqliteIntrospector,
  SqliteQueryCompiler,
  sql,
  type TransactionSettings,
} from "kysely";
import Libsql from "libsql";
import { type Database, migrate, storable } from "./database.ts";
import type { Tables } from "./schema.ts";

const BUSY_TIMEOUT_MS = 10_000;

/** A deferred transaction fails at once when another process writes first; an immediate one waits its turn. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection, settings?: TransactionSettings): Promise<void> {
    await connection.executeQuery(
      CompiledQuery.raw(settings?.accessMode === "read only" ? "begin" : "begin immediate"),
    );
  }
}

class Compiler extends SqliteQueryCompiler {
  protected override addParameter(parameter: unknown): void {
    super.addParameter(storable(parameter));
  }
}

/** Kysely's migration lock does nothing on SQLite, so migrations take the write lock as one transaction. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** SQLite ignores the busy timeout when two processes switch a new file to WAL together. */
async function switchToWal(database: Libsql.Database): Promise<void> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      database.exec("pragma journal_mode = wal");
      return;
    } catch (error) {
      if ((error as { code?: string }).code !== "SQLITE_BUSY" || Date.now() > deadline) throw error;
      await delay(10);
    }
  }
}

export async function openSqlite(path: string): Promise<Database> {
  const database = new Libsql(path);
  database.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}`);
  await switchToWal(database);
  database.exec("pragma synchronous = full; pragma secure_delete = on");

  const db = new Kysely<Tables>({
    dialect: {
      createDriver: () => new ImmediateDriver({ database: database as SqliteDatabase }),
      createAdapter: () => new TransactionalAdapter(),
      createQueryCompiler: () => new Compiler(),
      createIntrospector: (kysely) => new SqliteIntrospector(kysely),
    },
  });
  await migrate(db);
  return { db, now: sql`cast(unixepoch('subsec') * 1000 as integer)` };
}
