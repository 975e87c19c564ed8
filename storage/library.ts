import type { Kysely, SelectQueryBuilder } from "kysely";
import { indexable, withLock } from "./database.ts";
import type { Tables } from "./schema.ts";

/** A statement takes only so many parameters. */
export const ROWS_IN_A_STATEMENT = 500;

/** "format" holds what a workspace has saved for a built-in template. */
export type Shelf = "template" | "format" | "header" | "footer" | "block";

export interface LibraryEntry {
  id: string;
  shelf: Shelf;
  /** Finds it as its id does, and is unique on its shelf. */
  handle: string;
  name: string;
  version: number;
}

export interface LibraryTables {
  library_items: LibraryEntry & { workspace: string };
  library_versions: { workspace: string; id: string; version: number; body: string };
  /** The ids and names that an item's latest version refers to. */
  library_uses: { workspace: string; id: string; target: string };
}

/** One workspace's templates and components. Each keeps all its versions, as they are given. */
export class Library {
  readonly #db: Kysely<Tables>;
  readonly #workspace: string;

  constructor(db: Kysely<Tables>, workspace: string) {
    this.#db = db;
    this.#workspace = workspace;
  }

  /** What `work` reads stays true until it has written. */
  change<Result>(work: (library: Library) => Promise<Result>): Promise<Result> {
    return withLock(this.#db, `library/${this.#workspace}`, (db) => work(new Library(db, this.#workspace)));
  }

  #entries(): SelectQueryBuilder<Tables, "library_items", LibraryEntry> {
    return this.#db
      .selectFrom("library_items")
      .select(["id", "shelf", "handle", "name", "version"])
      .where("workspace", "=", this.#workspace);
  }

  async find(shelves: Shelf[], idOrHandle: string): Promise<LibraryEntry | undefined> {
    const entries = await this.#entries()
      .where("shelf", "in", shelves)
      .where((where) => where.or({ id: idOrHandle, handle: idOrHandle }))
      .execute();
    return entries.find(({ id }) => id === idOrHandle) ?? entries[0];
  }

  /** In the order of their handles. */
  list(shelves: Shelf[], after: string, limit: number): Promise<LibraryEntry[]> {
    return this.#entries()
      .where("shelf", "in", shelves)
      .where("handle", ">", after)
      .orderBy("handle")
      .limit(limit)
      .execute();
  }

  async count(shelf: Shelf): Promise<number> {
    const { count } = await this.#entries()
      .clearSelect()
      .select(({ fn }) => fn.countAll().as("count"))
      .where("shelf", "=", shelf)
      .executeTakeFirstOrThrow();
    return Number(count);
  }

  usersOf(targets: string[]): Promise<LibraryEntry[]> {
    const users = this.#db
      .selectFrom("library_uses")
      .select("id")
      .where("workspace", "=", this.#workspace)
      .where("target", "in", targets.map(indexable));
    return this.#entries().where("id", "in", users).orderBy("handle").execute();
  }

  async read<Body>({ id, version }: Pick<LibraryEntry, "id" | "version">): Promise<Body | undefined> {
    const row = await this.#db
      .selectFrom("library_versions")
      .select("body")
      .where((where) => where.and({ workspace: this.#workspace, id, version }))
      .executeTakeFirst();
    return row && (JSON.parse(row.body) as Body);
  }

  /** Adds a version. Call it inside `change`. */
  async write(entry: LibraryEntry, body: unknown, targets: string[]): Promise<void> {
    const key = { workspace: this.#workspace, id: entry.id };
    await this.#db
      .insertInto("library_items")
      .values({ ...key, ...entry })
      .onConflict((conflict) => conflict.columns(["workspace", "id"]).doUpdateSet(entry))
      .execute();
    await this.#db
      .insertInto("library_versions")
      .values({ ...key, version: entry.version, body: JSON.stringify(body) })
      .execute();
    await this.#removeFrom("library_uses", entry.id);
    const uses = [...new Set(targets)].map((target) => ({ ...key, target: indexable(target) }));
    while (uses.length > 0)
      await this.#db.insertInto("library_uses").values(uses.splice(0, ROWS_IN_A_STATEMENT)).execute();
  }

  async #removeFrom(table: keyof LibraryTables, id: string): Promise<void> {
    await this.#db.deleteFrom(table).where("workspace", "=", this.#workspace).where("id", "=", id).execute();
  }

  /** Call it inside `change`. */
  async remove(id: string): Promise<void> {
    for (const table of ["library_uses", "library_versions", "library_items"] as const)
      await this.#removeFrom(table, id);
  }
}
