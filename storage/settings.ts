import type { Kysely } from "kysely";
import { withLock } from "./database.ts";
import type { Tables } from "./schema.ts";

type Json = Record<string, unknown>;

async function readFrom(db: Kysely<Tables>, workspace: string): Promise<Json> {
  const row = await db.selectFrom("settings").select("body").where("workspace", "=", workspace).executeTakeFirst();
  return JSON.parse(row?.body ?? "{}") as Json;
}

/** One JSON object for each workspace. */
export class SettingsRecords {
  readonly #db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  read(workspace: string): Promise<Json> {
    return readFrom(this.#db, workspace);
  }

  update(workspace: string, change: (settings: Json) => Json): Promise<Json> {
    return withLock(this.#db, `settings/${workspace}`, async (db) => {
      const settings = change(await readFrom(db, workspace));
      const body = JSON.stringify(settings);
      await db
        .insertInto("settings")
        .values({ workspace, body })
        .onConflict((conflict) => conflict.column("workspace").doUpdateSet({ body }))
        .execute();
      return settings;
    });
  }
}
